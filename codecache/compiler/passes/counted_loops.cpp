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
// The same works for an index such as `3 * i + row + 1`, which is lowest and highest at the two
// ends.
//
// The guards are a bet, since the loop might have ended early. If one fails, the interpreter runs
// the loop, and the next compilation leaves the range checks in it.
//
// Such a loop is also certain to end, so it could do without its poll. HotSpot long left it out,
// and then one long loop could hold up every other thread; -XX:-UseCountedLoopSafepoints does that.
#include <algorithm>
#include <optional>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/passes/counter.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

// Of an index's expression. Together they keep its value within 64 bits.
constexpr int max_depth = 5;
constexpr int64_t max_factor = 64;

// An index as `factor * counter + offset`. The offset is a Long that is the same in every round.
struct Linear {
  int64_t factor;
  Node* offset;
};

struct Bound {
  Condition condition;
  Node* value;
};

class CountedLoop {
 public:
  CountedLoop(Graph& graph, const Loop& loop, const Counter& counter)
      : graph_(graph), loop_(loop), counter_(counter), before_(graph, loop.preheader()) {}

  void eliminate_range_checks() {
    // The builder appends to the preheader, so its Goto is taken off until the guards are in.
    Node* jump = before_.block->last();
    before_.block->nodes.pop_back();
    for (Block* block : loop_.blocks) {
      if (!counter_.inside->dominates(block)) continue;
      std::erase_if(block->nodes, [&](const Node* node) {
        return node->is(Kind::Guard) && predicate_branch(*node);
      });
      for (Node* node : block->nodes) {
        if (!node->is(Kind::RangeCheck) || !(is_plainly_in_bounds(*node) || predicate(*node)))
          continue;
        // A Refine stays in its block, and so keeps the access below the test of the counter.
        *node = {.kind = Kind::Refine,
                 .type = Type::Int,
                 .inputs = node->inputs.first(1),
                 .id = node->id,
                 .block = node->block,
                 .origin = node->origin};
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
    return (counter_.step == 1 || counter_.step == -1) && !counter_.includes_limit &&
           !counter_.ends_only_at_limit;
  }

 private:
  // As in `for (i = 0; i < a.length; i++) a[i]`, which needs no guard at all.
  bool is_plainly_in_bounds(const Node& check) const {
    const Node* start = counter_.phi->inputs[0];
    return original(check.inputs[0]) == counter_.phi &&
           original(check.inputs[1]) == counter_.limit && counter_.step == 1 && cannot_overflow() &&
           start->is_constant() && start->value >= 0;
  }

  // The int arithmetic of the index may wrap around, and this may not. But the two agree in their
  // low 32 bits, so if this lies inside an array, they are equal.
  std::optional<Linear> linear(Node* index, int depth) {
    index = original(index);
    if (index == counter_.phi) return Linear{1, graph_.long_constant(0)};
    if (loop_.is_invariant(index)) return Linear{0, widen(index)};
    if (depth == 0) return std::nullopt;
    if (index->is(Kind::Phi)) return second_counter(index);
    if (!index->is(Kind::Add) && !index->is(Kind::Sub) && !index->is(Kind::Mul) &&
        !index->is(Kind::Shl))
      return std::nullopt;
    const std::optional<Linear> a = linear(index->inputs[0], depth - 1);
    const std::optional<Linear> b = a ? linear(index->inputs[1], depth - 1) : std::nullopt;
    if (!a || !b) return std::nullopt;
    if (index->is(Kind::Add))
      return Linear{a->factor + b->factor, before_.compute(Kind::Add, a->offset, b->offset)};
    if (index->is(Kind::Sub)) {
      Node* negated = before_.compute(Kind::Neg, b->offset);
      return Linear{a->factor - b->factor, before_.compute(Kind::Add, a->offset, negated)};
    }
    const Node* constant = index->inputs[1];
    const int64_t times =
        index->is(Kind::Shl) ? int64_t{1} << (constant->value & 31) : constant->value;
    if (!constant->is_constant() || std::abs(times) > max_factor) return std::nullopt;
    return Linear{a->factor * times,
                  before_.compute(Kind::Mul, a->offset, static_cast<int32_t>(times))};
  }

  // As j in `to[j++] = from[i]`.
  std::optional<Linear> second_counter(Node* phi) {
    const int64_t step = phi->block == loop_.header ? step_of(phi) : 0;
    if (!vm().flags.UseLinearPredicates || step == 0 || std::abs(step) > max_factor ||
        step % counter_.step != 0)
      return std::nullopt;
    const auto factor = static_cast<int32_t>(step / counter_.step);
    return Linear{factor, before_.compute(Kind::Sub, widen(phi->inputs[0]),
                                          before_.compute(Kind::Mul, start(), factor))};
  }

  // Puts guards before the loop that cover the check in every round. False if it has to stay.
  bool predicate(const Node& check) {
    before_.origin = check.origin;
    Node* index = original(check.inputs[0]);
    Node* length = check.inputs[1];
    // With an offset, an `if` around the access is likely to be what keeps it in bounds.
    const bool is_likely_to_hold =
        index == counter_.phi ? !check.block->is_cold : loop_.runs_every_round(check.block);
    if (!is_likely_to_hold || !loop_.is_invariant(length) || loop_.has_lost(Bet::LoopBounds))
      return false;
    // Without the flag, only the counter plus or minus one value will do.
    const bool is_general = vm().flags.UseLinearPredicates;
    const std::optional<Linear> form = linear(index, is_general ? max_depth : 1);
    if (!form || (!is_general && form->factor != 1)) return false;

    require_throughout(*form, {Condition::GreaterOrEqual, graph_.long_constant(0)},
                       {Condition::Less, length}, Bet::LoopBounds);
    return true;
  }

  // The same for a bet that a branch never goes one way, as in String.charAt or ByteBuffer.get,
  // which check their indexes in Java. It has a bet of its own, being likelier to be lost.
  bool predicate_branch(const Node& guard) {
    before_.origin = guard.origin;
    Node* varying = original(guard.inputs[0]);
    Node* fixed = original(guard.inputs[1]);
    Condition condition = guard.condition;
    if (loop_.is_invariant(varying)) {
      std::swap(varying, fixed);
      condition = mirrored(condition);
    }
    const bool is_upper = condition == Condition::Less || condition == Condition::LessOrEqual;
    const bool is_lower = condition == Condition::Greater || condition == Condition::GreaterOrEqual;
    if (!vm().flags.UseLinearPredicates || guard.bet != Bet::BranchNotTaken ||
        fixed->type != Type::Int || !(is_upper || is_lower) || !loop_.is_invariant(fixed) ||
        !loop_.runs_every_round(guard.block) || loop_.has_lost(guard.bet))
      return false;
    const std::optional<Linear> form = linear(varying, max_depth);
    if (!form) return false;
    const Bound tested{condition, fixed};
    const Bound least_int{Condition::GreaterOrEqual, graph_.long_constant(INT32_MIN)};
    const Bound most_int{Condition::LessOrEqual, graph_.long_constant(INT32_MAX)};
    require_throughout(*form, is_lower ? tested : least_int, is_upper ? tested : most_int,
                       guard.bet);
    return true;
  }

  // A linear value is lowest in the first round and highest in the last, or the other way round.
  // In 64 bits nothing here can overflow.
  void require_throughout(const Linear& form, Bound lower, Bound upper, Bet bet) {
    const auto require = [&](Node* value, Bound bound) {
      before_.add({.kind = Kind::Guard,
                   .condition = bound.condition,
                   .bet = bet,
                   .state = loop_.header->loop_entry_state},
                  {value, bound.value->type == Type::Int ? widen(bound.value) : bound.value});
    };
    const bool counts_up = counter_.step > 0;
    Node* first = start();
    Node* last = widen(counter_.limit);
    if (!counter_.includes_limit) last = before_.compute(Kind::Add, last, counts_up ? -1 : 1);
    if (vm().flags.UseLinearPredicates && counter_.step != 1 && counter_.step != -1) {
      // A larger step may stop short of the limit.
      Node* rounds = counter_.rounds_left(before_, counter_.phi->inputs[0]);
      last = advance(before_, counter_.phi, first, before_.compute(Kind::Add, rounds, -1));
    }
    const auto value_at = [&](Node* counter) {
      Node* scaled = before_.compute(Kind::Mul, counter, graph_.long_constant(form.factor));
      return before_.compute(Kind::Add, scaled, form.offset);
    };
    const bool rises = counts_up == (form.factor > 0);
    require(value_at(rises ? first : last), lower);
    require(value_at(rises ? last : first), upper);
    if (cannot_overflow()) return;
    const Condition not_past = counts_up ? Condition::LessOrEqual : Condition::GreaterOrEqual;
    if (counter_.ends_only_at_limit) return require(first, {not_past, counter_.limit});
    const int64_t extreme = counts_up ? INT32_MAX : INT32_MIN;
    require(last, {not_past, graph_.long_constant(extreme - counter_.step)});
  }

  Node* start() { return widen(counter_.phi->inputs[0]); }
  Node* widen(Node* value) { return before_.convert(value, Type::Long); }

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
