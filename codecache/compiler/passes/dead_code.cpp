// Removes the nodes that nothing needs: a mark and sweep, whose roots are the effects and checks.
//
//   before                             after
//   v1 = Mul x, y
//   v2 = Add v1, 1                     (nothing uses v2, and only v2 uses v1)
//   v3 = Sub x, y                      v3 = Sub x, y
//   Return v3                          Return v3
//
// Counting uses would not do: a loop's unused counter and its Phi use each other.
#include "codecache/compiler/compilation.hpp"

namespace cortado::ir {

void eliminate_dead_code(Graph& graph) {
  Vector<bool> is_needed(graph.node_count());
  Vector<const Node*> pending;
  const auto need = [&](const Node* node) {
    if (is_needed[node->id]) return;
    is_needed[node->id] = true;
    pending.push_back(node);
  };
  graph.for_each_node([&](const Node* node) {
    if (node->has(Effect | Check)) need(node);
  });
  const int visit = graph.new_visit();
  while (!pending.empty()) {
    const Node* node = pending.back();
    pending.pop_back();
    // The values of its state are uses too: the interpreter may need them after a deoptimization.
    node->for_each_use(visit, need);
  }
  for (Block* block : graph.blocks) {
    std::erase_if(block->phis, [&](const Node* node) { return !is_needed[node->id]; });
    std::erase_if(block->nodes, [&](const Node* node) { return !is_needed[node->id]; });
  }
}

}  // namespace cortado::ir
