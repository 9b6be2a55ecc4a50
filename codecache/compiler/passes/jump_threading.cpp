// An inlined method that returns a boolean leaves a Phi of 0 and 1, which its caller tests at once.
// Each path that brings a constant already knows the outcome, so it can jump straight there.
//
//   before                             after
//   B1:  Goto B3                       B1:  Goto B4
//   B2:  Goto B3                       B2:  Goto B5
//   B3:  v1 = Phi 1, 0
//        If v1 != 0: B4, B5
#include <utility>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/ir/folding.hpp"

namespace cortado::ir {
namespace {

// Puts an empty block on an edge out of a branch, so that the successor may get more predecessors.
void split_edge(Graph& graph, Block* from, size_t index) {
  Block* to = from->successors[index];
  Block* middle = graph.new_block();
  middle->frequency = to->frequency;
  middle->is_cold = to->is_cold;
  middle->predecessors = {from};
  middle->successors = {to};
  middle->nodes = {graph.new_node({.kind = Kind::Goto, .block = middle}, {})};
  from->successors[index] = to->predecessors[0] = middle;
}

bool thread_through(Graph& graph, Block* block) {
  const Node* phi = block->phis[0];
  const Node* branch = block->last();
  Block* outcomes[] = {block->successors[0], block->successors[1]};
  bool changed = false;
  // Backwards, because removing an edge renumbers those after it.
  for (size_t i = block->predecessors.size(); i-- > 0;) {
    Node* operands[] = {phi->inputs[i], branch->inputs[1]};
    const std::optional<bool> holds = decide({.condition = branch->condition, .inputs = operands});
    if (!holds) continue;
    if (!std::exchange(changed, true)) {
      split_edge(graph, block, 0);
      split_edge(graph, block, 1);
    }
    Block* predecessor = block->predecessors[i];
    Graph::remove_edge(predecessor, block);
    Graph::add_edge(predecessor, outcomes[*holds ? 0 : 1]);
  }
  return changed;
}

}  // namespace

void thread_jumps(Graph& graph) {
  Vector<int> uses(graph.node_count());
  graph.for_each_use([&](const Node* used) { uses[used->id]++; });
  // A path may skip the block only if nothing else happens there, and nothing later needs the Phi.
  const auto only_tests_its_phi = [&](const Block* block) {
    const Node* branch = block->last();
    return block->phis.size() == 1 && block->nodes.size() == 1 &&
           block->loop_entry_state == nullptr && branch->is(Kind::If) &&
           branch->inputs[0] == block->phis[0] && branch->inputs[0]->is(Kind::Phi) &&
           uses[block->phis[0]->id] == 1 && branch->inputs[1]->is_constant();
  };
  bool changed = false;
  for (Block* block : Vector<Block*>(graph.blocks)) {
    if (only_tests_its_phi(block)) changed |= thread_through(graph, block);
  }
  if (changed) graph.analyze_control_flow();
}

}  // namespace cortado::ir
