// The order of the blocks in the code: each loop in one piece, the likelier side of a branch right
// after it, and cold blocks at the end, where they cost the hot ones neither cache nor registers.
//
//   before                             after
//   B0:  If x == 0: B1, B2             B0:  If x == 0: B1, B2
//   B1:  (cold) Goto B3                B2:  Goto B3            needs no jump: B3 comes next
//   B2:  Goto B3                       B3:  Return
//   B3:  Return                        B1:  (cold) Goto B3
#include <algorithm>

#include "codecache/compiler/compilation.hpp"

namespace cortado::ir {
namespace {

bool is_forward(const Block* from, const Block* to) { return from->order < to->order; }

int loop_depth(const Block* block) { return block->loop == nullptr ? 0 : block->loop->depth; }

// No register survives a call. If the less likely side of a branch has one and stayed in line, the
// register allocator would send values to the stack on the likelier side too.
void make_unlikely_calls_cold(const Graph& graph) {
  constexpr double unlikely = 0.2;
  // What a block has, together with the hot blocks that it dominates. Those come after it.
  struct Contents {
    bool has_call = false;
    bool has_loop = false;
  };
  Vector<Contents> contents(graph.block_count());
  std::for_each(graph.blocks.rbegin(), graph.blocks.rend() - 1, [&](Block* block) {
    const Block* dominator = block->dominator;
    Contents& own = contents[block->id];
    own.has_call |= std::ranges::any_of(block->nodes, &Node::is_call);
    own.has_loop |= block->loop_entry_state != nullptr;
    const bool is_unlikely_side =
        block->predecessors.size() == 1 && dominator->last()->is(Kind::If) &&
        block->loop == dominator->loop && block->frequency <= unlikely * dominator->frequency;
    block->is_cold |= is_unlikely_side && own.has_call && !own.has_loop;
    if (block->is_cold) return;
    contents[dominator->id].has_call |= own.has_call;
    contents[dominator->id].has_loop |= own.has_loop;
  });
}

// How many hot blocks lead to each block. One that only cold blocks lead to is cold too.
Vector<int> count_hot_predecessors(const Graph& graph) {
  Vector<int> counts(graph.block_count());
  graph.blocks[0]->is_cold = false;
  for (Block* block : std::span(graph.blocks).subspan(1)) {
    for (const Block* predecessor : block->predecessors) {
      if (is_forward(predecessor, block) && !predecessor->is_cold) counts[block->id]++;
    }
    block->is_cold |= counts[block->id] == 0;
  }
  return counts;
}

}  // namespace

void lay_out_blocks(Graph& graph) {
  make_unlikely_calls_cold(graph);
  // A hot block is ready once all its hot predecessors have a place. Back edges do not count, or a
  // header would wait for its own loop.
  Vector<int> waiting_for = count_hot_predecessors(graph);
  Vector<Block*> layout;
  for (Vector<Block*> ready{graph.blocks[0]}; !ready.empty();) {
    // Of those in the deepest loop, the one that became ready last.
    const auto next = std::ranges::max_element(ready.rbegin(), ready.rend(), {}, loop_depth);
    const Block* block = layout.emplace_back(*next);
    ready.erase(std::next(next).base());
    // The likeliest successor becomes ready last, and so is taken first.
    Vector<Block*> successors = block->successors;
    std::ranges::sort(successors, {},
                      [](const Block* b) { return std::pair(b->frequency, -b->order); });
    for (Block* successor : successors) {
      if (is_forward(block, successor) && !successor->is_cold && --waiting_for[successor->id] == 0)
        ready.push_back(successor);
    }
  }
  std::ranges::copy_if(graph.blocks, std::back_inserter(layout), &Block::is_cold);
  graph.blocks = std::move(layout);
}

}  // namespace cortado::ir
