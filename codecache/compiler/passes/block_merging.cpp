// Joins two blocks if the first always goes on to the second, and nothing else does. Inlining and
// decided branches leave many such pairs, and they hide what the loop passes look for:
//
//   before                             after
//   B1:  i = Phi 0, v1                 B1:  i = Phi 0, v1
//        Goto B2                            If i < n: B3, B4     now the header tests the counter
//   B2:  If i < n: B3, B4
#include <algorithm>
#include <utility>

#include "codecache/compiler/compilation.hpp"

namespace cortado::ir {
namespace {

// The block that may be appended to this one, or null. A loop keeps a latch of its own, and an
// empty block is one that has been appended elsewhere.
Block* sequel_of(const Block& block) {
  if (block.nodes.empty() || !block.last()->is(Kind::Goto)) return nullptr;
  Block* next = block.successors[0];
  const bool is_only_way_in = next->predecessors.size() == 1 && next->phis.empty();
  return is_only_way_in && std::ranges::count(next->successors, &block) == 0 ? next : nullptr;
}

void append(Block* block, Block* next) {
  block->nodes.pop_back();
  for (Node* node : std::exchange(next->nodes, {})) block->nodes.emplace_back(node)->block = block;
  block->successors = std::exchange(next->successors, {});
  for (Block* successor : block->successors)
    std::ranges::replace(successor->predecessors, next, block);
}

}  // namespace

void merge_blocks(Graph& graph) {
  bool changed = false;
  for (Block* block : graph.blocks) {
    while (Block* next = sequel_of(*block)) {
      append(block, next);
      changed = true;
    }
  }
  if (changed) graph.analyze_control_flow();
}

}  // namespace cortado::ir
