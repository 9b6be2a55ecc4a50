// The compiler's passes, on graphs built by hand. tests/tools/random-methods covers them together.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <utility>

#include "codecache/compiler/ir/folding.hpp"
#include "codecache/compiler/registers/linear_scan.hpp"
#include "tests/codecache/compiler/example.hpp"
#include "vm/base/java_math.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

TEST(Folding, ComputesAsJavaDoes) {
  Example e;
  EXPECT_TRUE(
      e.build.compute(Kind::Add, e.graph.int_constant(INT32_MAX), 1)->is_constant(INT32_MIN));
  EXPECT_TRUE(
      e.build.compute(Kind::Div, e.graph.int_constant(INT32_MIN), -1)->is_constant(INT32_MIN));
  EXPECT_TRUE(e.build.compute(Kind::Shl, e.graph.long_constant(1), 65)->is_constant(2));
  EXPECT_FALSE(e.build.compute(Kind::Div, e.graph.int_constant(1), 0)->is_constant());
}

TEST(Folding, KeepsAddingZeroToADouble) {
  Example e;
  Node* x = e.parameter(Type::Double);
  // -0.0 + 0.0 is 0.0
  EXPECT_NE(e.build.compute(Kind::Add, x, e.graph.constant(Type::Double, 0)), x);
}

TEST(Folding, DropsTheStoreCheckOfAnElementOfTheSameArray) {
  Example e;
  Node* array = e.parameter(Type::Reference);
  Node* other = e.parameter(Type::Reference);
  Node* element = e.build.add({.kind = Kind::Load,
                               .type = Type::Reference,
                               .storage = Type::Reference,
                               .location = &info(Type::Reference)},
                              {array, e.parameter(Type::Int)});
  EXPECT_EQ(e.build.add({Kind::StoreCheck}, {element, array}), element);
  EXPECT_TRUE(e.build.add({Kind::StoreCheck}, {element, other})->is(Kind::StoreCheck));
}

TEST(Folding, DecidesATestAndItsOppositeDifferently) {
  using enum Condition;
  Example e;
  for (const Condition condition : {Equal, Less, Greater, Below}) {
    EXPECT_EQ(opposite(opposite(condition)), condition);
    for (const int32_t left : {-1, 0, 1}) {
      Node* inputs[] = {e.graph.int_constant(left), e.graph.int_constant(0)};
      EXPECT_NE(decide({.condition = condition, .inputs = inputs}),
                decide({.condition = opposite(condition), .inputs = inputs}));
    }
  }
}

TEST(Builder, GivesAResultThatPassesTwoMergesOnePhi) {
  Example e;
  Node* x = e.parameter(Type::Int);
  Vector<OpenPath> outer{{e.build.branch(e.build.is_zero(x), 0.5), {x}}};
  Vector<OpenPath> inner{{e.build.branch({Condition::Less, x, e.graph.int_constant(0)}, 0.5),
                          {e.graph.int_constant(-1)}}};
  e.build.leave(inner, {e.graph.int_constant(1)});
  Node* sign = e.build.join(inner)[0];
  e.build.leave(outer, {sign});
  Node* result = e.build.join(outer)[0];
  e.finish(result);
  EXPECT_EQ(result->inputs.size(), 3);
  EXPECT_EQ(e.count(Kind::Phi), 1);
}

TEST(Folding, TakesTheContentOfACachedBoxWithoutLoadingIt) {
  Example e;
  Node* object = e.parameter(Type::Reference);
  Node* number = e.parameter(Type::Int);
  Node* box = e.build.add({.kind = Kind::Refine, .type = Type::Reference, .is_box = true},
                          {object, number});
  EXPECT_EQ(e.load(e.build.refine(box, {}), &e), number);
  EXPECT_TRUE(e.load(object, &e)->is(Kind::Load));
}

TEST(BlockMerging, JoinsAChainButLeavesALoopItsHeader) {
  Example e;
  const auto go_on_in_new_block = [&] {
    Block* next = e.graph.new_block();
    e.build.jump_to(next);
    e.build.block = next;
  };
  Node* limit = e.parameter(Type::Int);
  go_on_in_new_block();
  const Block* header = e.loop(e.graph.int_constant(0), limit, [&](Node* /*i*/) {
    go_on_in_new_block();
    go_on_in_new_block();
  });
  e.finish(limit);
  merge_blocks(e.graph);
  EXPECT_EQ(e.graph.blocks.size(), 4U);
  ASSERT_EQ(e.graph.loops.size(), 1U);
  EXPECT_EQ(e.graph.loops[0].header, header);
  EXPECT_EQ(e.graph.loops[0].preheader(), e.graph.blocks[0]);
}

TEST(TypeTests, BecomeComparisonsOnlyWhereTheObjectCannotBeNull) {
  Example e;
  // Code holds a Klass as 32 bits, so this one must not be on the stack.
  static Klass klass;
  klass.super = &klass;
  klass.depth = 1;
  Node* object = e.parameter(Type::Reference);
  const auto return_the_test = [&] {
    return e.build.finish(
        {Kind::Return},
        {e.build.add({.kind = Kind::InstanceOf, .type = Type::Int, .klass = &klass}, {object})});
  };
  Block* if_null = e.build.branch(e.build.is_zero(object), 0.5);
  const Node* with_object = return_the_test();
  e.build.block = if_null;
  const Node* with_null = return_the_test();
  e.graph.analyze_control_flow();
  simplify_type_tests(e.graph);
  EXPECT_TRUE(with_object->inputs[0]->is(Kind::Select));
  EXPECT_TRUE(with_null->inputs[0]->is(Kind::InstanceOf));
}

TEST(CardMarks, AreOmittedOnlyUntilTheCodeNextStops) {
  const auto saved = std::exchange(barriers::kind, cortado::Barrier::CardMark);
  Example e;
  Klass klass;
  Node* other = e.parameter(Type::Reference);
  Node* fresh = e.build.add({.kind = Kind::New, .type = Type::Reference, .klass = &klass}, {});
  const auto store_to = [&](Node* holder) {
    return e.build.add({.kind = Kind::Store, .storage = Type::Reference},
                       {holder, e.graph.int_constant(0), other});
  };
  const Node* at_once = store_to(fresh);
  const Node* elsewhere = store_to(other);
  e.build.add({Kind::Poll}, {});
  const Node* after_poll = store_to(fresh);
  e.finish(fresh);
  omit_card_marks(e.graph);
  barriers::kind = saved;
  EXPECT_TRUE(at_once->omits_card_mark);
  EXPECT_TRUE(fresh->omits_card_mark);
  EXPECT_FALSE(elsewhere->omits_card_mark);
  EXPECT_FALSE(after_poll->omits_card_mark);
}

TEST(ValueNumbering, TellsNodesApartByTheirOperands) {
  Example e;
  Node* x = e.parameter(Type::Double);
  for (const RoundingMode mode : {RoundingMode::Down, RoundingMode::Up, RoundingMode::Up})
    e.build.add({.kind = Kind::Round, .type = Type::Double, .rounding = mode}, {x});
  for (const int8_t for_nan : {int8_t{-1}, int8_t{1}, int8_t{1}})
    e.build.add({.kind = Kind::Compare, .type = Type::Int, .result_for_nan = for_nan}, {x, x});
  e.finish(x);
  number_values(e.graph);
  EXPECT_EQ(e.count(Kind::Round), 2);
  EXPECT_EQ(e.count(Kind::Compare), 2);
}

TEST(ValueNumbering, SharesWhatDominates) {
  Example e;
  Node* x = e.parameter(Type::Int);
  Node* y = e.parameter(Type::Int);
  Node* first = e.build.compute(Kind::Mul, x, y);
  e.finish(e.build.compute(Kind::Add, first, e.build.compute(Kind::Mul, x, y)));
  number_values(e.graph);
  EXPECT_EQ(e.count(Kind::Mul), 1);
}

TEST(ValueNumbering, KeepsBothSidesOfABranch) {
  Example e;
  Node* x = e.parameter(Type::Int);
  Vector<OpenPath> paths;
  Block* other_side = e.build.branch(e.build.is_zero(x), 0.5);
  e.build.leave(paths, {e.build.compute(Kind::Mul, x, x)});
  e.build.block = other_side;
  e.build.leave(paths, {e.build.compute(Kind::Mul, x, x)});
  e.finish(e.build.join(paths)[0]);
  number_values(e.graph);
  EXPECT_EQ(e.count(Kind::Mul), 2);
}

TEST(LoadElimination, LooksAgainOnlyAfterABarrier) {
  Example e;
  const int field = 0;
  Node* object = e.parameter(Type::Reference);
  Node* first = e.load(object, &field);
  Node* sum = e.build.compute(Kind::Add, first, e.load(object, &field));
  e.build.add({Kind::Fence}, {});
  e.finish(e.build.compute(Kind::Add, sum, e.load(object, &field)));
  eliminate_loads(e.graph);
  EXPECT_EQ(e.count(Kind::Load), 2);
}

TEST(LoopInvariants, MovesOnlyWhatIsTheSameInEveryRound) {
  Example e;
  Node* n = e.parameter(Type::Int);
  Node* same = nullptr;
  Node* changing = nullptr;
  const Block* header = e.loop(e.graph.int_constant(0), n, [&](Node* i) {
    same = e.build.compute(Kind::Mul, n, n);
    changing = e.build.compute(Kind::Mul, same, i);
  });
  e.finish(n);
  hoist_loop_invariants(e.graph);
  EXPECT_EQ(same->block, header->loop->preheader());
  EXPECT_EQ(changing->block->loop, header->loop);
}

TEST(LoopInvariants, LeavesTheLoadOfAFieldThatTheLoopWrites) {
  Example e;
  const int written = 0;
  const int only_read = 0;
  Node* object = e.parameter(Type::Reference);
  Node* of_written = nullptr;
  Node* of_only_read = nullptr;
  const Block* header = e.loop(e.graph.int_constant(0), e.parameter(Type::Int), [&](Node* i) {
    of_written = e.load(object, &written);
    of_only_read = e.load(object, &only_read);
    e.build.add({.kind = Kind::Store, .storage = Type::Int, .location = &written},
                {object, e.graph.int_constant(0), i});
  });
  e.finish(object);
  hoist_loop_invariants(e.graph);
  EXPECT_EQ(of_written->block->loop, header->loop);
  EXPECT_EQ(of_only_read->block, header->loop->preheader());
}

// A moved check can fail where the program would not have. So it goes back to the interpreter at
// the start of the loop, and is not moved again once that has happened.
TEST(LoopInvariants, MovesACheckUntilThatBetIsLost) {
  for (const bool is_lost : {false, true}) {
    Example e;
    if (is_lost) e.profile.lose(Bet::LoopInvariant);
    Node* n = e.parameter(Type::Int);
    Node* check = nullptr;
    const Block* header = e.loop(e.graph.int_constant(0), n, [&](Node* /*i*/) {
      check = e.build.add({.kind = Kind::NonZero, .type = Type::Int}, {n});
    });
    e.finish(n);
    hoist_loop_invariants(e.graph);
    EXPECT_EQ(header->loop->contains(check->block), is_lost);
    EXPECT_EQ(check->state == header->loop_entry_state, !is_lost);
  }
}

class CountedLoops : public testing::Test {
 protected:
  // for (i = start; i < limit; i++) array[i + offset]
  static void optimize(Example& e, Node* start, Node* limit, int offset, Node* length) {
    e.loop(start, limit, [&](Node* i) {
      e.build.add({.kind = Kind::RangeCheck, .type = Type::Int},
                  {e.build.compute(Kind::Add, i, offset), length});
    });
    e.finish(length);
    optimize_counted_loops(e.graph);
  }

  Vm vm_;  // for its flags
};

TEST_F(CountedLoops, NeedNoCheckFromZeroToTheLength) {
  Example e;
  Node* length = e.parameter(Type::Int);
  optimize(e, e.graph.int_constant(0), length, 0, length);
  EXPECT_EQ(e.count(Kind::RangeCheck) + e.count(Kind::Guard), 0);
}

// With constants, folding removes each guard that passes. So one is left if one would fail.
TEST_F(CountedLoops, HaveGuardsThatFailExactlyIfSomeIndexIsOutOfBounds) {
  constexpr int length = 10;
  for (const int start : {-1, 0, 1}) {
    for (const int limit : {length - 1, length, length + 1}) {
      for (const int offset : {-1, 0, 1}) {
        Example e;
        optimize(e, e.graph.int_constant(start), e.graph.int_constant(limit), offset,
                 e.graph.int_constant(length));
        const bool is_in_bounds = start + offset >= 0 && limit - 1 + offset < length;
        EXPECT_EQ(e.count(Kind::RangeCheck), 0);
        EXPECT_EQ(e.count(Kind::Guard) == 0, is_in_bounds)
            << start << " to " << limit << ", plus " << offset;
      }
    }
  }
}

TEST_F(CountedLoops, KeepTheirChecksOnceAGuardHasFailed) {
  Example e;
  e.profile.lose(Bet::LoopBounds);
  Node* limit = e.parameter(Type::Int);
  optimize(e, e.graph.int_constant(0), limit, 0, e.parameter(Type::Int));
  EXPECT_EQ(e.count(Kind::RangeCheck), 1);
  EXPECT_EQ(e.count(Kind::Guard), 0);
}

TEST(StrengthReduction, ShiftsOnlyForAPowerOfTwo) {
  Example e;
  Node* x = e.parameter(Type::Int);
  const Node* exit = e.finish(e.build.compute(Kind::Mul, e.build.compute(Kind::Mul, x, 7), 8));
  reduce_strength(e.graph);
  const Node* result = exit->inputs[0];
  ASSERT_TRUE(result->is(Kind::Shl));
  EXPECT_TRUE(result->inputs[1]->is_constant(3));
  EXPECT_TRUE(result->inputs[0]->is(Kind::Mul));
}

TEST(StrengthReduction, MultipliesOnlyByAnExactReciprocal) {
  const std::pair<double, bool> divisors[] = {{8, true},  {-0.25, true},      {10, false},
                                              {0, false}, {0x1p-1074, false}, {0x1p1023, false}};
  for (const auto& [divisor, is_reduced] : divisors) {
    Example e;
    const Node* exit = e.finish(e.build.compute(Kind::Div, e.parameter(Type::Double),
                                                e.graph.constant(Type::Double, to_slot(divisor))));
    reduce_strength(e.graph);
    const Node* result = exit->inputs[0];
    EXPECT_EQ(result->is(Kind::Mul), is_reduced) << divisor;
    EXPECT_EQ(from_slot<double>(result->inputs[1]->value), is_reduced ? 1 / divisor : divisor);
  }
}

RC_GTEST_PROP(StrengthReduction, DividesExactly, (int32_t dividend)) {
  const int32_t divisor = *rc::gen::inRange(2, *rc::gen::element(20, 100'000, INT32_MAX));
  for (const int32_t x : {dividend, INT32_MIN, INT32_MAX, -divisor, divisor - 1}) {
    Example e;
    Node* unknown = e.parameter(Type::Int);
    const Node* exit = e.finish(e.build.compute(Kind::Rem, unknown, divisor));
    reduce_strength(e.graph);
    RC_ASSERT(e.count(Kind::Rem) == 0);
    unknown->replacement = e.graph.int_constant(x);
    simplify(e.graph);
    RC_ASSERT(exit->inputs[0]->is_constant(java::remainder(x, divisor)));
  }
}

// With three registers and calls in between, no two live values may ever share a place.
TEST(LinearScan, StoresAValueLateOnlyIfTheCallIsRare) {
  for (const double chance_of_call : {0.001, 0.9}) {
    Example e;
    Node* x = e.parameter(Type::Int);
    Vector<OpenPath> paths{{e.build.branch(e.build.is_zero(x), 1 - chance_of_call)}};
    e.build.add({Kind::LeafCall}, {});
    e.build.leave(paths, {});
    e.build.join(paths);
    e.finish(e.build.compute(Kind::Neg, x));
    lay_out_blocks(e.graph);
    constexpr int registers[] = {1, 2, 3};
    const Allocation allocation(e.graph, {registers, {}, registers}, 0);
    EXPECT_NE(allocation.slot_of(x), Allocation::no_slot);
    EXPECT_EQ(allocation.is_stored_at_definition(x), chance_of_call > 0.5);
  }
}

RC_GTEST_PROP(LinearScan, KeepsLiveValuesApart, ()) {
  Example e;
  std::vector<Node*> values{e.parameter(Type::Int), e.parameter(Type::Int)};
  for (int left = *rc::gen::inRange(1, 60); left > 0; left--) {
    const Kind kind = *rc::gen::element(Kind::Sub, Kind::Sub, Kind::Sub, Kind::LeafCall);
    values.push_back(e.build.add({.kind = kind, .type = Type::Int},
                                 {*rc::gen::elementOf(values), *rc::gen::elementOf(values)}));
  }
  e.finish(values.back());
  constexpr int registers[] = {1, 2, 3};
  const Allocation allocation(e.graph, {registers, {}, registers}, 0);
  for (const Node* node : e.graph.blocks[0]->nodes) {
    const int position = allocation.lifetimes.position_of(node);
    std::vector<Location> taken;
    for (const Node* value : values) {
      if (allocation.lifetimes.values[value->id].next_covered(position + 1) != position + 1)
        continue;
      const Location place = allocation.location(value, position + 1);
      RC_ASSERT(std::ranges::count(taken, place) == 0);
      RC_ASSERT(!node->is_call() || value == node || place.kind == Location::Stack);
      taken.push_back(place);
    }
    for (const Node* input : node->is(Kind::Sub) ? node->inputs : std::span<Node*>()) {
      RC_ASSERT(allocation.location(input, position).kind == Location::Register);
    }
  }
}

}  // namespace
}  // namespace cortado::ir
