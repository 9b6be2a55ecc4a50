// Removes the nodes that nothing needs: a mark and sweep, whose roots are the effects and checks.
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
    node->for_each_use(visit, need);
  }
  for (Block* block : graph.blocks) {
    std::erase_if(block->phis, [&](const Node* node) { return !is_needed[node->id]; });
    std::erase_if(block->nodes, [&](const Node* node) { return !is_needed[node->id]; });
  }
}

}  // namespace cortado::ir
