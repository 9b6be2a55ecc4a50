#include "codecache/compiler/registers/linear_scan.hpp"

#include <algorithm>
#include <array>
#include <queue>

namespace cortado::ir {
namespace {

// The first position at which both are live, or `never`.
int first_overlap(const Interval& a, const Interval& b) {
  const int end = std::min(a.to, b.to);
  for (int position = std::max(a.from, b.from); position < end;) {
    const int in_a = a.lifetime->next_covered(position);
    position = b.lifetime->next_covered(in_a);
    if (position == in_a && position < end) return position;
  }
  return never;
}

class Scan {
 public:
  Scan(const Graph& graph, const Lifetimes& lifetimes, const RegisterFile& registers,
       Deque<Interval>& intervals, const Vector<Interval*>& first_intervals)
      : lifetimes_(lifetimes),
        registers_(registers),
        intervals_(intervals),
        first_intervals_(first_intervals),
        feeds_phi_(graph.node_count()),
        argument_registers_(graph.node_count(), Interval::on_stack) {
    graph.for_each_node([&](const Node* node) { note_hints(node); });
    for (Interval& interval : intervals) waiting_.push(&interval);
  }

  // The invariant: two intervals that overlap never have the same register. Intervals are taken in
  // the order of their starts, and whatever is split off and needs a register waits again.
  void run() {
    while (!waiting_.empty()) {
      Interval* interval = waiting_.top();
      waiting_.pop();
      position_ = interval->from;
      std::erase_if(assigned_, [&](const Interval* other) {
        return other->to <= position_ || other->reg == Interval::on_stack;
      });
      allocate(interval);
    }
  }

 private:
  using ByRegister = std::array<int, 32>;

  // Lifetimes lie in one array, by node id, so a tie is broken the same way in every run.
  struct StartsLater {
    bool operator()(const Interval* a, const Interval* b) const {
      return a->from != b->from ? a->from > b->from : a->lifetime > b->lifetime;
    }
  };

  void note_hints(const Node* node) {
    if (node->is(Kind::Phi)) {
      for (const Node* input : node->inputs) feeds_phi_[input->id] = node;
    }
    size_t slot = 0;
    for (const Node* input : node->is(Kind::Call) ? node->inputs : std::span<Node*>()) {
      slot += info(input->type).slots;
      if (slot <= registers_.arguments.size())
        argument_registers_[input->id] = registers_.arguments[slot - 1];
    }
  }

  // Finds a place for the start of the interval. What does not fit there is split off.
  void allocate(Interval* interval) {
    // The callee may use every register, so the part after a call starts on the stack.
    const int call = first_call_across(*interval);
    Interval* after_call = call == never ? nullptr : split(interval, call + 1);
    const bool needs_register = interval->next_use(position_) != never;
    // Without a use, a register only saves a store, which is not worth taking one from another
    // value.
    if (!take_free_register(interval) && needs_register) take_used_register(interval);
    if (interval->reg != Interval::on_stack) assigned_.push_back(interval);
    if (after_call != nullptr) leave_on_stack_until_used(after_call);
  }

  // The position of the first call after which the value is still needed, or `never`.
  int first_call_across(const Interval& interval) const {
    const Lifetime& lifetime = *interval.lifetime;
    for (auto range = lifetime.range_from(interval.from);
         range != lifetime.ranges.end() && range->from < interval.to; ++range) {
      const auto call =
          std::ranges::lower_bound(lifetimes_.calls, std::max(range->from, interval.from));
      if (call == lifetimes_.calls.end()) break;
      if (*call + 1 < std::min(range->to, interval.to)) return *call;
    }
    return never;
  }

  // Returns the part from `position` on, which is the whole if that is where it starts, or null if
  // the value is not live in it.
  Interval* split(Interval* interval, int position) {
    if (position <= interval->from) return interval;
    const int start = interval->lifetime->next_covered(position);
    if (start >= interval->to) return nullptr;
    Interval* rest = &intervals_.emplace_back(Interval{
        interval->lifetime, start, interval->to, Interval::on_stack, interval, interval->next});
    if (rest->next != nullptr) rest->next->previous = rest;
    interval->to = position;
    return interval->next = rest;
  }

  // The start of the outermost loop around `position` that begins after `earliest`, or else
  // `position`.
  int outside_loops(int earliest, int position) const {
    int best = position;
    for (const Loop* loop = lifetimes_.block_at(position)->loop; loop != nullptr;
         loop = loop->parent) {
      const Block* header = loop->header;
      const int start = lifetimes_.extent_of(header).from;
      if (start <= earliest || header->is_cold != lifetimes_.block_at(position)->is_cold) break;
      best = std::min(best, start);
    }
    return best;
  }

  // The part from the next use on waits for a register again. If that use is in a loop, the reload
  // goes before the loop, unless a call in between would take the register away again.
  void leave_on_stack_until_used(Interval* interval) {
    interval->reg = Interval::on_stack;
    const int use = interval->next_use(interval->from);
    if (use == never) return;
    const auto later_call = std::ranges::lower_bound(lifetimes_.calls, use);
    const int last_call = later_call == lifetimes_.calls.begin() ? 0 : *std::prev(later_call);
    waiting_.push(
        split(interval, outside_loops(std::max({interval->from, position_, last_call}), use)));
  }

  std::span<const int> candidates(const Interval& interval) const {
    return is_floating(interval.lifetime->node->type) ? registers_.floating : registers_.general;
  }

  int register_of(const Node* value, int position) const {
    const Interval* interval = value == nullptr ? nullptr : first_intervals_[value->id];
    while (interval != nullptr && interval->next != nullptr && interval->next->from <= position)
      interval = interval->next;
    return interval == nullptr ? Interval::on_stack : interval->reg;
  }

  // The registers that would save a move, best first: that of the Phi which the value goes to, the
  // one in which a call wants it, and those of its own inputs, which x86 overwrites.
  std::array<int, 4> hints_of(const Interval& interval) const {
    const Node* node = interval.lifetime->node;
    int source = Interval::on_stack;
    if (interval.previous != nullptr) {
      source = first_intervals_[node->id]->reg;
    } else if (node->is(Kind::Parameter)) {
      if (node->argument_slot < std::ssize(registers_.arguments))
        source = registers_.arguments[node->argument_slot];
    } else if (!node->inputs.empty() && !node->is_call()) {
      source = register_of(node->inputs[0],
                           node->is(Kind::Phi)
                               ? lifetimes_.extent_of(node->block->predecessors[0]).to - 1
                               : position_ - 1);
    }
    const int second = interval.previous == nullptr && node->has(Commutative)
                           ? register_of(node->inputs[1], position_ - 1)
                           : source;
    const int argument = argument_registers_[node->id];
    if (node->is(Kind::Parameter)) return {source, argument, source, source};
    return {register_of(feeds_phi_[node->id], 0), argument, source, second};
  }

  // Takes a hinted register if it is free for the whole interval, or else the one that stays free
  // longest. False if even that is taken again before the first use.
  bool take_free_register(Interval* interval) {
    ByRegister free_until{};
    for (const int reg : candidates(*interval)) free_until[reg] = never;
    for (const Interval* other : assigned_) {
      if (free_until[other->reg] > position_)
        free_until[other->reg] = std::min(free_until[other->reg], first_overlap(*other, *interval));
    }
    int best = *std::ranges::max_element(candidates(*interval), {},
                                         [&](int reg) { return free_until[reg]; });
    const std::array<int, 4> hints = hints_of(*interval);
    const auto* granted =
        std::ranges::find_if(hints, [&](int reg) { return reg >= 0 && free_until[reg] == never; });
    if (granted != hints.end()) best = *granted;
    const int end = free_until[best] & ~1;  // a move can go only between two nodes
    if (end <= position_ || (free_until[best] != never && end <= interval->next_use(position_)))
      return false;
    interval->reg = best;
    if (Interval* rest = split(interval, end)) leave_on_stack_until_used(rest);
    return true;
  }

  // A use that is behind us in the current loop comes again in its next round.
  int distance_to_use(const Interval& interval) const {
    const int next = interval.next_use(position_);
    const Block* block = lifetimes_.block_at(position_);
    if (block->loop == nullptr || block->is_cold) return next;
    const int start = lifetimes_.extent_of(block->loop->header).from;
    const int use = interval.next_use(start);
    if (use >= position_ || interval.from > start) return next;
    int end = position_;
    for (const Block* latch : block->loop->header->predecessors) {
      if (!latch->is_cold) end = std::max(end, lifetimes_.extent_of(latch).to);
    }
    return next < end ? next : end;
  }

  // No register is free. The victim is the one whose values are needed latest, since that puts off
  // the reload for longest.
  void take_used_register(Interval* interval) {
    ByRegister needed_at{};
    for (const int reg : candidates(*interval)) needed_at[reg] = never;
    for (const Interval* other : assigned_) {
      if (needed_at[other->reg] > 0 && first_overlap(*other, *interval) != never) {
        needed_at[other->reg] = std::min(needed_at[other->reg], distance_to_use(*other));
      }
    }
    const int victim = *std::ranges::max_element(candidates(*interval), {},
                                                 [&](int reg) { return needed_at[reg]; });
    const int use = interval->next_use(position_);
    // If this value is needed later still, it is the one to wait on the stack.
    if (use > position_ && use >= needed_at[victim]) return leave_on_stack_until_used(interval);

    interval->reg = victim;
    // Several intervals can hold one register, each in the holes of the others.
    for (Interval* other : assigned_) {
      const int overlap = other->reg == victim ? first_overlap(*other, *interval) : never;
      if (overlap != never)
        leave_on_stack_until_used(split(other, eviction_point(*other, overlap)));
    }
  }

  // A value that the loop has not used so far gives up its register before the loop. Otherwise
  // the back edge would have to reload it in every round.
  int eviction_point(const Interval& interval, int overlap) const {
    const Vector<int>& uses = interval.lifetime->uses;
    const auto later = std::ranges::lower_bound(uses, overlap);
    return outside_loops(std::max(interval.from, later == uses.begin() ? 0 : *std::prev(later)),
                         overlap);
  }

  const Lifetimes& lifetimes_;
  const RegisterFile& registers_;
  Deque<Interval>& intervals_;
  const Vector<Interval*>& first_intervals_;
  Vector<const Node*> feeds_phi_;
  Vector<int> argument_registers_;

  int position_ = 0;
  std::priority_queue<Interval*, Vector<Interval*>, StartsLater> waiting_;
  Vector<Interval*> assigned_;  // those in a register that have not ended
};

}  // namespace

void scan(const Graph& graph, const Lifetimes& lifetimes, const RegisterFile& registers,
          Deque<Interval>& intervals, const Vector<Interval*>& first_intervals) {
  Scan(graph, lifetimes, registers, intervals, first_intervals).run();
}

}  // namespace cortado::ir
