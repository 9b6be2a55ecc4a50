// Loops of the form `for (i = start; i < limit; i += step)`, where all the values of i are known
// before the loop begins. Two tests there can then replace a range check in every round:
//
//   before                             after
//   B0:  Goto B1                       B0:  Guard start >= 0
//                                           Guard limit - 1 < length
//                                           Goto B1
//   B1:  i = Phi start, i + 1          B1:  i = Phi start, i + 1
//        If i < limit: B2, B3               If i < limit: B2, B3
//   B2:  v1 = RangeCheck i, length     B2:  v1 = Refine i          costs no instruction
//        Load array[v1]                     Load array[v1]
//        Poll; Goto B1                      Poll; Goto B1
//
// The guards are a bet, since the loop might have ended early. If one fails, the interpreter runs
// the loop, and the next compilation leaves the range checks in it.
//
// Such a loop is also certain to end, so it could do without its poll. HotSpot long left it out,
// and then one long loop could hold up every other thread; -XX:-UseCountedLoopSafepoints does that.
#include <algorithm>
#include <optional>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/ir/builder.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

struct Counter {
  Node* phi;
  int32_t step;
  Node* limit;
  bool includes_limit;
  const Block* inside;  // from here on in a round, the counter has passed the test
};

// 0 unless every back edge adds the same constant to it.
int32_t step_of(Node* phi) {
  if (!phi->is(Kind::Phi) || phi->type != Type::Int) return 0;
  int64_t step = 0;
  for (Node* input : phi->inputs.subspan(1)) {
    const Node* next = original(input);
    if (!next->is(Kind::Add) || original(next->inputs[0]) != phi || !next->inputs[1]->is_constant())
      return 0;
    if (step != 0 && step != next->inputs[1]->value) return 0;
    step = next->inputs[1]->value;
  }
  return static_cast<int32_t>(step);
}

// The counter, if the block ends in a test that every round makes, and that leaves the loop once
// the counter has passed a limit which does not change.
std::optional<Counter> counter_tested_in(const Loop& loop, const Block* block) {
  const Node* branch = block->last();
  if (!branch->is(Kind::If) ||
      loop.contains(block->successors[0]) == loop.contains(block->successors[1]))
    return std::nullopt;
  const bool stays_if_so = loop.contains(block->successors[0]);
  Condition stays = stays_if_so ? branch->condition : opposite(branch->condition);
  Node* phi = original(branch->inputs[0]);
  Node* limit = original(branch->inputs[1]);
  if (loop.is_invariant(phi)) {
    std::swap(phi, limit);
    stays = mirrored(stays);
  }
  if (phi->block != loop.header || !loop.is_invariant(limit) || !loop.runs_every_round(block))
    return std::nullopt;
  const int32_t step = step_of(phi);
  const bool counts_up = step > 0 && (stays == Condition::Less || stays == Condition::LessOrEqual);
  const bool counts_down =
      step < 0 && (stays == Condition::Greater || stays == Condition::GreaterOrEqual);
  if (!counts_up && !counts_down) return std::nullopt;
  return Counter{phi, step, limit,
                 stays == Condition::LessOrEqual || stays == Condition::GreaterOrEqual,
                 block->successors[stays_if_so ? 0 : 1]};
}

class CountedLoop {
 public:
  CountedLoop(Graph& graph, const Loop& loop, const Counter& counter)
      : graph_(graph), loop_(loop), counter_(counter), before_(graph, loop.preheader()) {}

  void eliminate_range_checks() {
    // The builder appends to the preheader, so its Goto is taken off until the guards are in.
    Node* jump = before_.block->last();
    before_.block->nodes.pop_back();
    for (const Block* block : loop_.blocks) {
      if (!counter_.inside->dominates(block)) continue;
      for (Node* node : block->nodes) {
        if (!node->is(Kind::RangeCheck) || !(is_plainly_in_bounds(*node) || predicate(*node)))
          continue;
        // A Refine stays in its block, and so keeps the access below the test of the counter.
        *node = {.kind = Kind::Refine,
                 .type = Type::Int,
                 .inputs = node->inputs.first(1),
                 .id = node->id,
                 .block = node->block};
      }
    }
    before_.block->nodes.push_back(jump);
  }

  void remove_polls() const {
    for (Block* latch : std::span(loop_.header->predecessors).subspan(1)) {
      std::erase_if(latch->nodes, [](const Node* node) { return node->is(Kind::Poll); });
      for (Node* node : latch->nodes) {
        if (node->is(Kind::EndOfTurn)) node->loop_has_no_poll = true;
      }
    }
  }

  // With a larger step, or with `i <= MAX_VALUE`, the counter can wrap around without failing the
  // test.
  bool cannot_overflow() const {
    return (counter_.step == 1 || counter_.step == -1) && !counter_.includes_limit;
  }

 private:
  // As in `for (i = 0; i < a.length; i++) a[i]`, which needs no guard at all.
  bool is_plainly_in_bounds(const Node& check) const {
    const Node* start = counter_.phi->inputs[0];
    return original(check.inputs[0]) == counter_.phi &&
           original(check.inputs[1]) == counter_.limit && counter_.step == 1 &&
           !counter_.includes_limit && start->is_constant() && start->value >= 0;
  }

  // What the index adds to the counter, as a Long, if that stays the same.
  Node* offset_in(Node* index) {
    if (index == counter_.phi) return graph_.long_constant(0);
    if (!index->is(Kind::Add) && !index->is(Kind::Sub)) return nullptr;
    Node* left = original(index->inputs[0]);
    Node* right = original(index->inputs[1]);
    if (index->is(Kind::Add) && right == counter_.phi) std::swap(left, right);
    if (left != counter_.phi || !loop_.is_invariant(right)) return nullptr;
    return index->is(Kind::Add) ? widen(right) : before_.compute(Kind::Neg, widen(right));
  }

  // Puts guards before the loop that cover the check in every round. False if it has to stay.
  bool predicate(const Node& check) {
    Node* index = original(check.inputs[0]);
    Node* length = check.inputs[1];
    // With an offset, an `if` around the access is likely to be what keeps it in bounds.
    const bool is_likely_to_hold =
        index == counter_.phi ? !check.block->is_cold : loop_.runs_every_round(check.block);
    if (!is_likely_to_hold || !loop_.is_invariant(length) || loop_.has_lost(Bet::LoopBounds))
      return false;
    Node* offset = offset_in(index);
    if (offset == nullptr) return false;

    // In 64 bits nothing here can overflow.
    const bool counts_up = counter_.step > 0;
    Node* first = widen(counter_.phi->inputs[0]);
    Node* last = widen(counter_.limit);
    if (!counter_.includes_limit) last = before_.compute(Kind::Add, last, counts_up ? -1 : 1);
    require(Condition::GreaterOrEqual, before_.compute(Kind::Add, counts_up ? first : last, offset),
            graph_.long_constant(0));
    require(Condition::Less, before_.compute(Kind::Add, counts_up ? last : first, offset),
            widen(length));
    if (!cannot_overflow()) {
      require(counts_up ? Condition::LessOrEqual : Condition::GreaterOrEqual, last,
              graph_.long_constant(int64_t{counts_up ? INT32_MAX : INT32_MIN} - counter_.step));
    }
    return true;
  }

  Node* widen(Node* value) { return before_.convert(value, Type::Long); }

  void require(Condition condition, Node* a, Node* b) {
    before_.add({.kind = Kind::Guard,
                 .condition = condition,
                 .bet = Bet::LoopBounds,
                 .state = loop_.header->loop_entry_state},
                {a, b});
  }

  Graph& graph_;
  const Loop& loop_;
  Counter counter_;
  Builder before_;
};

}  // namespace

void optimize_counted_loops(Graph& graph) {
  for (const Loop& loop : graph.loops) {
    for (const Block* block : loop.blocks) {
      const std::optional<Counter> counter = counter_tested_in(loop, block);
      if (!counter) continue;
      CountedLoop counted(graph, loop, *counter);
      counted.eliminate_range_checks();
      if (!vm().flags.UseCountedLoopSafepoints && counted.cannot_overflow()) counted.remove_polls();
    }
  }
}

}  // namespace cortado::ir
