// The compiler's passes, on graphs built by hand. tests/tools/random-methods covers them together.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/ir/builder.hpp"
#include "codecache/compiler/registers/linear_scan.hpp"
#include "vm/base/java_math.hpp"

namespace cortado::ir {
namespace {

struct Example {
  Node* parameter(Type type) {
    Block* entry = graph.blocks[0];
    return entry->phis.emplace_back(graph.new_node(
        {.kind = Kind::Parameter, .type = type, .value = std::ssize(entry->phis), .block = entry},
        {}));
  }

  Node* load(Node* object, const void* field) {
    return build.add({.kind = Kind::Load,
                      .type = Type::Int,
                      .storage = Type::Int,
                      .value = 8,
                      .location = field},
                     {object, graph.int_constant(0)});
  }

  Node* finish(Node* result) {
    Node* exit = build.finish({Kind::Return}, {result});
    graph.analyze_control_flow();
    return exit;
  }

  int count(Kind kind) const {
    int found = 0;
    graph.for_each_node([&](const Node* node) { found += node->is(kind) ? 1 : 0; });
    return found;
  }

  Graph graph;
  Builder build{graph, graph.new_block()};
};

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
  EXPECT_NE(e.build.compute(Kind::Add, x, e.graph.constant(Type::Double, 0)),
            x);  // -0.0 + 0.0 is 0.0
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
