// Each test breaks a good graph as a faulty pass would.
#include "codecache/compiler/ir/graph_verifier.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "codecache/compiler/pass_table.hpp"
#include "tests/codecache/compiler/example.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado::ir {
namespace {

// return (x == 0 ? x + 1 : x + 2) * 3
struct GraphVerifier : testing::Test, Example {
  GraphVerifier() {
    Vector<OpenPath> paths;
    Block* if_so = build.branch(build.is_zero(x), 0.5);
    build.leave(paths, {right = build.compute(Kind::Add, x, 2)});
    build.block = if_so;
    build.leave(paths, {left = build.compute(Kind::Add, x, 1)});
    merged = build.join(paths)[0];
    product = build.compute(Kind::Mul, merged, 3);
    finish(product);
  }

  void expect_fault(std::string_view words) const {
    const std::string fault = find_fault(graph).value_or("none");
    EXPECT_NE(fault.find(words), std::string::npos) << fault;
  }

  Node* x = parameter(Type::Int);
  Node* left;
  Node* right;
  Node* merged;
  Node* product;
};

TEST_F(GraphVerifier, AcceptsAGoodGraph) { EXPECT_EQ(find_fault(graph), std::nullopt); }

TEST_F(GraphVerifier, FindsAValueFromTheOtherSideOfABranch) {
  right->replacement = left;
  expect_fault("Call Graph::apply_replacements");
  graph.apply_replacements();
  expect_fault("uses `v6:I = Add v0, 1`, but that is in B1, and a path reaches B2 without passing");
}

TEST_F(GraphVerifier, FindsARemovedValue) {
  std::erase(left->block->nodes, left);
  expect_fault("which is in no block");
}

TEST_F(GraphVerifier, FindsAUseBeforeItsValue) {
  product->inputs[0] = product;
  expect_fault("which comes later");
}

TEST_F(GraphVerifier, LooksIntoStates) {
  Node* check = graph.new_node({.kind = Kind::Poll}, {});
  product->block->insert_before_last(check);
  expect_fault("has no state");
  check->state = graph.arena.make<State>(State{&method, nullptr, {&left, 1}});
  expect_fault("has in its state `v6:I");
}

TEST_F(GraphVerifier, FindsAWrongType) {
  merged->inputs[0] = graph.long_constant(1);
  expect_fault("needs the type int");
}

TEST_F(GraphVerifier, FindsBrokenEdges) {
  merged->inputs = merged->inputs.first(1);
  expect_fault("has 1 inputs, but B3 has 2 predecessors");
  merged->block->predecessors.pop_back();
  expect_fault("disagree about the edge");
  left->block->successors.clear();
  expect_fault("B1 has 0 successors");
}

TEST(PassTable, LeavesOutEveryRunOfANamedPass) {
  const std::vector<const Pass*> chosen = passes_without("Value-Numbering,,simplify,dead_code");
  for (const Pass& pass : all_passes()) {
    const bool is_named =
        pass.name == "value_numbering" || pass.name == "simplify" || pass.name == "dead_code";
    EXPECT_EQ(std::ranges::count(chosen, &pass), is_named ? 0 : 1) << pass.name;
  }
  EXPECT_THROW(passes_without("gvn"), StartupError);
  EXPECT_THROW(passes_without("lowering"), StartupError);
}

}  // namespace
}  // namespace cortado::ir
