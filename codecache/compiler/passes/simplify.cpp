// Folds every node again (ir/folding.hpp), drops each Phi that has only one value to choose from,
// and removes the branches whose outcome has become certain. Each of these can enable the others:
//
//   before                             after
//   B0:  If 1 < 2: B1, B2              B0:  Goto B1
//   B1:  Goto B3                       B1:  Goto B3
//   B2:  Goto B3
//   B3:  v1 = Phi 4, x
//        v2 = Add v1, 1
//        Return v2                     B3:  Return 5
#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/ir/folding.hpp"

namespace cortado::ir {
namespace {

// Null if it has several. A loop's Phi that gets itself from a back edge does not change there.
Node* only_value_of(Node* phi) {
  Node* value = nullptr;
  for (Node* input : phi->inputs) {
    input = current(input);
    if (input == phi || input == value) continue;
    if (value != nullptr) return nullptr;
    value = input;
  }
  return value;
}

bool replace_trivial_phis(const Block& block) {
  bool changed = false;
  for (Node* phi : block.phis) {
    if (phi->replacement != nullptr) continue;
    phi->replacement = only_value_of(phi);
    changed |= phi->replacement != nullptr;
  }
  return changed;
}

void fold_nodes(Graph& graph, const Block& block) {
  for (Node* node : block.nodes) {
    for (Node*& input : node->inputs) input = current(input);
    if (Node* simpler = fold(graph, node); simpler != node) node->replacement = simpler;
  }
}

bool remove_decided_branch(Block& block) {
  Node* branch = block.last();
  const std::optional<bool> outcome = branch->is(Kind::If) ? decide(*branch) : std::nullopt;
  if (!outcome) return false;
  Graph::remove_edge(&block, block.successors[*outcome ? 1 : 0]);
  branch->kind = Kind::Goto;
  branch->inputs = {};
  return true;
}

}  // namespace

void simplify(Graph& graph) {
  // A lost edge takes an input from some Phi, which may make that trivial: so all starts again.
  for (bool lost_edges = true; lost_edges;) {
    for (bool changed = true; changed;) {
      changed = false;
      for (const Block* block : graph.blocks) changed |= replace_trivial_phis(*block);
    }
    lost_edges = false;
    for (Block* block : graph.blocks) {
      fold_nodes(graph, *block);
      lost_edges |= remove_decided_branch(*block);
    }
    graph.apply_replacements();
    if (lost_edges) graph.analyze_control_flow();
  }
}

}  // namespace cortado::ir
