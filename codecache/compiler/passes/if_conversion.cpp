// Turns a branch that only chooses between cheap values into Selects, which are conditional moves.
// Both sides are then always computed, but nothing can be mispredicted. That pays only where the
// profile has seen the branch go both ways often, or where it chooses nothing.
//
//   before                             after (and after `simplify`)
//   B0:  If x < 0: B1, B2              B0:  v1 = Neg x
//   B1:  v1 = Neg x; Goto B3                v2 = Select x < 0, v1, x
//   B2:  Goto B3
//   B3:  v2 = Phi v1, x
#include <algorithm>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/ir/builder.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

constexpr size_t max_nodes_on_a_side = 2;
constexpr size_t max_selects = 2;
constexpr double least_share = 0.25;

// One quick instruction, which cannot fail and has no effect: it may run where it did not before.
bool is_cheap(const Node* node) {
  switch (node->kind) {
    case Kind::Add:
    case Kind::Sub:
    case Kind::Neg:
    case Kind::And:
    case Kind::Or:
    case Kind::Xor:
    case Kind::Shl:
    case Kind::Shr:
    case Kind::Ushr: return !is_floating(node->type);
    default: return false;
  }
}

bool is_convertible(const Block* side) {
  return side->last()->is(Kind::Goto) && side->predecessors.size() == 1 &&
         side->nodes.size() <= max_nodes_on_a_side + 1 &&
         std::all_of(side->nodes.begin(), side->nodes.end() - 1, is_cheap);
}

bool try_to_convert(Graph& graph, Block* block) {
  const Node* branch = block->last();
  if (!branch->is(Kind::If) || is_floating(branch->inputs[0]->type)) return false;
  Block* if_so = block->successors[0];
  Block* if_not = block->successors[1];
  if (!is_convertible(if_so) || !is_convertible(if_not) || if_so->successors != if_not->successors)
    return false;
  Block* merge = if_so->successors[0];
  const size_t from_so = merge->index_of_predecessor(if_so);
  const size_t from_not = merge->index_of_predecessor(if_not);
  Vector<Node*> chosen = merge->phis;
  std::erase_if(chosen,
                [&](const Node* phi) { return phi->inputs[from_so] == phi->inputs[from_not]; });
  if (chosen.size() > max_selects || std::ranges::any_of(chosen, is_floating, &Node::type))
    return false;
  // A branch that chooses nothing goes, however well it is predicted.
  const bool is_needless = chosen.empty() && vm().flags.SimplifyTests;
  if (!is_needless &&
      std::min(if_so->frequency, if_not->frequency) < least_share * block->frequency)
    return false;

  // The nodes of both sides move up, in place of the If. One side stays, empty, as the way to the
  // merge; it brings each Phi the result of a Select.
  block->nodes.pop_back();
  for (Block* side : {if_so, if_not}) {
    for (Node* node : std::span(side->nodes).first(side->nodes.size() - 1))
      block->nodes.emplace_back(node)->block = block;
    side->nodes = {side->last()};
  }
  Builder build(graph, block);
  build.origin = branch->origin;
  for (Node* phi : chosen) {
    phi->inputs[from_so] = build.select({branch->condition, branch->inputs[0], branch->inputs[1]},
                                        phi->inputs[from_so], phi->inputs[from_not]);
  }
  build.finish({Kind::Goto}, {});
  Graph::remove_edge(block, if_not);
  if_so->frequency = block->frequency;
  if_so->is_cold = block->is_cold;
  return true;
}

}  // namespace

void convert_branches(Graph& graph) {
  bool changed = false;
  for (Block* block : graph.blocks) changed |= try_to_convert(graph, block);
  if (changed) graph.analyze_control_flow();
}

}  // namespace cortado::ir
