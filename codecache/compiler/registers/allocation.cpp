// What follows from the scan: stack slots, and the moves between a value's intervals.
#include <algorithm>
#include <queue>

#include "codecache/compiler/registers/linear_scan.hpp"

namespace cortado::ir {
namespace {

// For each definition. Late stores make the code longer, so they must be clearly fewer.
constexpr double most_late_stores = 0.7;

bool leaves_register(const Interval& interval) {
  return interval.reg == Interval::on_stack && interval.previous != nullptr &&
         interval.previous->reg != Interval::on_stack;
}

}  // namespace

Allocation::Allocation(const Graph& graph, const RegisterFile& registers, int first_slot)
    : lifetimes(graph),
      recent_intervals_(graph.node_count()),
      slots_(graph.node_count(), no_slot),
      is_stored_late_(graph.node_count()),
      slot_count_(first_slot) {
  graph.for_each_node([&](const Node* node) {
    const Lifetime& lifetime = lifetimes.values[node->id];
    if (lifetime.node == nullptr) return;
    recent_intervals_[node->id] = &intervals_.emplace_back(
        Interval{&lifetime, lifetime.ranges.front().from, lifetime.ranges.back().to});
  });
  scan(graph, lifetimes, registers, intervals_, recent_intervals_);
  assign_slots();
  choose_late_stores(graph);
  collect_moves();
}

// A slot is free again once its value's lifetime has ended.
void Allocation::assign_slots() {
  Vector<const Lifetime*> spilled;
  for (const Interval& interval : intervals_) {
    if (interval.reg == Interval::on_stack) spilled.push_back(interval.lifetime);
  }
  std::ranges::sort(spilled, {}, [](const Lifetime* lifetime) {
    return std::pair(lifetime->ranges[0].from, lifetime);
  });
  spilled.erase(std::unique(spilled.begin(), spilled.end()), spilled.end());

  using FreeFrom = std::pair<int, int>;  // position, slot
  std::priority_queue<FreeFrom, Vector<FreeFrom>, std::greater<>> slots;
  for (const Lifetime* lifetime : spilled) {
    const bool reuses = !slots.empty() && slots.top().first <= lifetime->ranges[0].from;
    const int slot = slots_[lifetime->node->id] = reuses ? slots.top().second : slot_count_++;
    if (reuses) slots.pop();
    slots.emplace(lifetime->ranges.back().to, slot);
  }
}

// Adds up how often each value would be stored if that were done where it leaves a register.
void Allocation::choose_late_stores(const Graph& graph) {
  Vector<double> late_stores(graph.node_count());
  for (const Interval& interval : intervals_) {
    if (!leaves_register(interval)) continue;
    const Block* block = lifetimes.block_at(interval.from);
    if (interval.from != lifetimes.extent_of(block).from)
      late_stores[interval.lifetime->node->id] += block->frequency;
  }
  for (const Block* block : graph.blocks) {
    lifetimes.for_each_live_in(block, [&](const Node* value) {
      if (slot_of(value) == no_slot ||
          location(value, lifetimes.extent_of(block).from).kind != Location::Stack)
        return;
      for (const Block* from : block->predecessors) {
        if (location(value, end_of_edge(from, block)).kind == Location::Register)
          late_stores[value->id] += std::min(from->frequency, block->frequency);
      }
    });
  }
  graph.for_each_node([&](const Node* value) {
    is_stored_late_[value->id] =
        late_stores[value->id] < most_late_stores * value->block->frequency;
  });
}

// Those at the start of a block depend on the edge, and are not among these.
void Allocation::collect_moves() {
  for (const Interval& interval : intervals_) {
    const Node* value = interval.lifetime->node;
    const bool is_stored = leaves_register(interval) && is_stored_late_[value->id];
    if (!is_stored && (interval.previous == nullptr || interval.reg == Interval::on_stack))
      continue;
    // If a node takes the register for its result, or is a call, the store goes before that node.
    const int position = interval.from & ~1;
    moves_.emplace_back(
        position, Move{location(value, interval.from), location(value, position - 1), value->type});
  }
  std::ranges::stable_sort(moves_, {}, &std::pair<int, Move>::first);
}

Location Allocation::location(const Node* value, int position) const {
  if (value->is_constant()) return {Location::Constant, 0, value};
  Interval*& interval = recent_intervals_[value->id];
  while (interval->previous != nullptr && interval->from > position) interval = interval->previous;
  while (interval->next != nullptr && interval->next->from <= position) interval = interval->next;
  if (interval->reg == Interval::on_stack) return {Location::Stack, slot_of(value)};
  return {Location::Register, interval->reg};
}

Vector<Move> Allocation::moves_before(const Node* node) const {
  const int position = lifetimes.position_of(node);
  Vector<Move> moves;
  for (auto move = std::ranges::lower_bound(moves_, position, {}, &std::pair<int, Move>::first);
       move != moves_.end() && move->first == position; ++move) {
    moves.push_back(move->second);
  }
  return moves;
}

// An exception leaves the block at its call, where everything is on the stack.
int Allocation::end_of_edge(const Block* from, const Block* to) const {
  const bool is_exceptional = from->last()->is(Kind::MayThrow) && from->successors[1] == to;
  return is_exceptional ? lifetimes.position_of(from->last()) - 1
                        : lifetimes.extent_of(from).to - 1;
}

Vector<Move> Allocation::moves_on_edge(const Block* from, const Block* to) const {
  const int end = end_of_edge(from, to);
  const int start = lifetimes.extent_of(to).from;
  Vector<Move> moves;
  const auto add = [&](const Node* target, const Node* source) {
    const Move move{location(target, start), location(source, end), target->type};
    const bool is_in_its_slot_already =
        target == source && move.to.kind == Location::Stack && is_stored_at_definition(target);
    if (move.to != move.from && !is_in_its_slot_already) moves.push_back(move);
  };
  lifetimes.for_each_live_in(to, [&](const Node* value) { add(value, value); });
  for (const Node* phi : to->phis) add(phi, phi->inputs[to->index_of_predecessor(from)]);
  return moves;
}

}  // namespace cortado::ir
