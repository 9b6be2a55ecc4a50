// Repeats the body of a small loop, so that several rounds share one test, one poll and one jump.
// The original follows, for the rounds that are left over (main_loop.hpp).
//
//   before                             after, with two copies
//   B1:  i = Phi 0, i + 1              B4:  j = Phi 0, j + 2
//        sum = Phi 0, v1                    s = Phi 0, v3
//        If i < n: B2, B3                   If j < n - 1: B5, B1
//   B2:  v1 = Add sum, a[i]            B5:  v2 = Add s, a[j]
//        Poll; Goto B1                      v3 = Add v2, a[j + 1]
//                                           Poll; Goto B4
//                                      B1:  as before, but from j and s
//
// Where a round would leave the loop early, as a search does, the main loop hands that round to the
// original, which does it again. So the round must not have changed anything by then.
#include <algorithm>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/passes/main_loop.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

// Of all the copies together. In a longer body the loop's own instructions hardly count.
constexpr int max_unrolled_nodes = 64;
// The profile must show about eight rounds for each entry.
constexpr double most_share_that_leaves = 0.13;

// Less than 2 if it is not worth it, or not possible.
int copies_for(const Loop& loop) {
  if (loop.header->is_cold || loop.header->is_remainder) return 0;
  int size = 0;
  bool has_effect = false;
  for (const Block* block : loop.blocks) {
    for (const Node* node : block->nodes) {
      if (node->is_call() || node->has(Barrier)) return 0;
      if (!node->is(Kind::Refine) && !node->is(Kind::Goto)) size++;
      has_effect |= node->has(Effect) && node != block->last();
    }
    for (const Block* successor : block->successors) {
      if (loop.contains(successor)) continue;
      const bool is_likely =
          !successor->is_cold && successor->frequency > most_share_that_leaves * block->frequency;
      if (is_likely || (has_effect && block != loop.header)) return 0;
    }
  }
  return std::min(static_cast<int>(vm().flags.LoopMaxUnroll), max_unrolled_nodes / size);
}

// Adds one round to the main loop, without its test and its poll.
void copy_round(MainLoop& main, const Loop& loop, const Counter& counter) {
  Builder& build = main.build;
  const Block* latch = loop.header->predecessors[1];
  HashMap<const Block*, Block*> copies{{loop.header, build.block}};
  for (const Block* block : std::span(loop.blocks).subspan(1)) {
    Block* copy = copies[block] = build.graph.new_block();
    copy->frequency = block->frequency;
    copy->is_cold = block->is_cold;
    for (const Block* predecessor : block->predecessors)
      copy->predecessors.push_back(copies[predecessor]);
  }
  for (const Block* block : loop.blocks) {
    build.block = copies[block];
    const auto copy_to = [&](Vector<Node*>& list, const Node* node) {
      Node* copy = main.duplicate(*node);
      main.set_copy(node, list.emplace_back(copy));
    };
    if (block != loop.header) {
      for (const Node* phi : block->phis) copy_to(build.block->phis, phi);
    }
    for (const Node* node : std::span(block->nodes).first(block->nodes.size() - 1)) {
      if (block != latch || !is_poll(node)) copy_to(build.block->nodes, node);
    }
    if (block == loop.header) {
      build.block->successors = {copies[counter.inside]};
      build.finish({Kind::Goto}, {});
    } else if (block != latch) {
      copy_to(build.block->nodes, block->last());
      for (const Block* successor : block->successors) {
        if (loop.contains(successor)) {
          build.block->successors.push_back(copies[successor]);
        } else {
          main.new_exit(most_share_that_leaves);
        }
      }
    }
  }
  build.block = copies[latch];
}

void unroll(Graph& graph, const Loop& loop, const Counter& counter, int rounds) {
  MainLoop main(graph, loop, counter, rounds);
  const Vector<Node*>& phis = loop.header->phis;
  for (int round = 1;; round++) {
    copy_round(main, loop, counter);
    // j + 2 instead of (j + 1) + 1, so that no round waits for the one before.
    for (Node* phi : phis) {
      if (step_of(phi) == 0) continue;
      main.set_copy(phi->inputs[1],
                    advance(main.build, phi, phi->inputs[0], graph.int_constant(round)));
    }
    if (round == rounds) return main.close();
    // The Phis take their new values all at once, since one may get another's old value.
    Vector<Node*> next;
    for (const Node* phi : phis) next.push_back(main.copy_of(phi->inputs[1]));
    for (size_t i = 0; i < phis.size(); i++) main.set_copy(phis[i], next[i]);
  }
}

}  // namespace

void unroll_loops(Graph& graph) {
  const size_t blocks_before = graph.block_count();
  for (const Loop& loop : graph.loops) {
    const std::optional<Counter> counter = counter_of_simple(loop);
    const int rounds = counter ? copies_for(loop) : 0;
    if (rounds > 1) unroll(graph, loop, *counter, rounds);
  }
  if (graph.block_count() != blocks_before) graph.analyze_control_flow();
}

}  // namespace cortado::ir
