// The shape of the graph: the order of its blocks, which dominates which, and its loops.
#include <algorithm>
#include <utility>

#include "codecache/compiler/ir/ir.hpp"

namespace cortado::ir {
namespace {

constexpr int unreached = -1;

// Every block comes before its successors, except along the back edges of loops.
Vector<Block*> reverse_postorder(const Vector<Block*>& blocks) {
  for (Block* block : blocks) block->order = unreached;
  Vector<Block*> result;
  Vector<std::pair<Block*, size_t>> path{{blocks[0], 0}};
  blocks[0]->order = 0;
  while (!path.empty()) {
    auto& [block, next] = path.back();
    if (next == block->successors.size()) {
      result.push_back(block);
      path.pop_back();
    } else if (Block* successor = block->successors[next++]; successor->order == unreached) {
      successor->order = 0;
      path.emplace_back(successor, 0);
    }
  }
  std::ranges::reverse(result);
  for (size_t i = 0; i < result.size(); i++) result[i]->order = static_cast<int>(i);
  return result;
}

Block* common_dominator(Block* a, Block* b) {
  while (a != b) {
    Block*& later = a->order > b->order ? a : b;
    later = later->dominator;
  }
  return a;
}

// The iterative method of Cooper, Harvey and Kennedy.
void find_dominators(const Vector<Block*>& blocks) {
  for (Block* block : blocks) block->dominator = nullptr;
  for (bool changed = true; changed;) {
    changed = false;
    for (Block* block : std::span(blocks).subspan(1)) {
      Block* dominator = nullptr;
      for (Block* predecessor : block->predecessors) {
        if (predecessor->dominator == nullptr && predecessor != blocks[0]) continue;
        dominator = dominator == nullptr ? predecessor : common_dominator(dominator, predecessor);
      }
      changed |= std::exchange(block->dominator, dominator) != dominator;
    }
  }
}

// A loop is entered through its header's first edge, and only there. Other cycles get no Loop, and
// so no loop optimization.
bool heads_a_loop(const Block* block) {
  return block->loop_entry_state != nullptr && block->predecessors.size() > 1 &&
         !block->dominates(block->predecessors[0]) &&
         std::all_of(block->predecessors.begin() + 1, block->predecessors.end(),
                     [&](const Block* latch) { return block->dominates(latch); });
}

// The body is whatever reaches a back edge without passing the header. Inner loops are known.
void collect_body(Loop& loop) {
  loop.header->loop = &loop;
  Vector<Block*> pending(loop.header->predecessors.begin() + 1, loop.header->predecessors.end());
  while (!pending.empty()) {
    Block* block = pending.back();
    pending.pop_back();
    if (block->loop == nullptr) {
      block->loop = &loop;
      pending.insert(pending.end(), block->predecessors.begin(), block->predecessors.end());
      continue;
    }
    Loop* outermost = block->loop;
    while (outermost->parent != nullptr) outermost = outermost->parent;
    if (outermost == &loop) continue;
    outermost->parent = &loop;
    pending.push_back(outermost->preheader());
  }
}

}  // namespace

bool Block::dominates(const Block* other) const {
  while (other->order > order) other = other->dominator;
  return other == this;
}

Block* Loop::preheader() const { return header->predecessors[0]; }

bool Loop::contains(const Block* block) const {
  const Loop* loop = block->loop;
  while (loop != nullptr && loop != this) loop = loop->parent;
  return loop == this;
}

bool Loop::runs_every_round(const Block* block) const {
  return std::all_of(header->predecessors.begin() + 1, header->predecessors.end(),
                     [&](const Block* latch) { return block->dominates(latch); });
}

bool Loop::has_lost(Bet bet) const {
  const State& entry = *header->loop_entry_state;
  return profile_of(*entry.method, entry.method->decoded.load()->at(entry.bci)).has_lost(bet);
}

void Graph::analyze_control_flow() {
  for (Block* block : std::exchange(blocks, reverse_postorder(blocks))) {
    while (block->order == unreached && !block->successors.empty())
      remove_edge(block, block->successors.back());
    block->loop = nullptr;
  }
  find_dominators(blocks);

  loops.clear();
  for (auto block = blocks.rbegin(); block != blocks.rend(); ++block) {
    if (heads_a_loop(*block)) collect_body(loops.emplace_back(Loop{*block}));
  }
  for (auto loop = loops.rbegin(); loop != loops.rend(); ++loop) {
    if (loop->parent != nullptr) loop->depth = loop->parent->depth + 1;
  }
  for (Block* block : blocks) {
    for (Loop* loop = block->loop; loop != nullptr; loop = loop->parent)
      loop->blocks.push_back(block);
  }
}

}  // namespace cortado::ir
