// A loop that does nothing but count can start at its last round. That is why a benchmark whose
// result nobody uses takes no time.
//
//   before                             after
//   B0:  Goto B1                       B0:  skipped = Select n > 1, n - 1, 0
//                                           Goto B1
//   B1:  i = Phi 0, i + 1              B1:  i = Phi skipped, i + 1
//        k = Phi 5, k + 2                   k = Phi 5 + skipped * 2, k + 2
//        If i < n: B2, B3                   If i < n: B2, B3
//   B2:  Poll; Goto B1                 B2:  Poll; Goto B1
//
// In a seeded run no loop is empty, since each round counts its ticks.
#include <algorithm>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/passes/counter.hpp"

namespace cortado::ir {
namespace {

bool only_counts(const Loop& loop) {
  const auto is_idle = [&](const Node* node) {
    return !node->has(Effect | Check) || node->is(Kind::Poll) || node == node->block->last();
  };
  return std::ranges::all_of(loop.header->phis, step_of) &&
         std::ranges::all_of(loop.blocks, [&](const Block* block) {
           return std::ranges::all_of(block->nodes, is_idle);
         });
}

}  // namespace

void skip_empty_loops(Graph& graph) {
  for (const Loop& loop : graph.loops) {
    std::optional<Counter> counter = counter_of_simple(loop);
    if (!counter) counter = counter_of_simple(loop, Type::Long);
    if (!counter || may_end_early(loop) || !only_counts(loop)) continue;
    Builder build(graph, loop.preheader());
    build.origin = loop.header->last()->origin;
    build.block->nodes.pop_back();
    Node* rounds = counter->rounds_left(build, counter->phi->inputs[0]);
    Node* skipped = build.select({Condition::Greater, rounds, graph.long_constant(1)},
                                 build.compute(Kind::Add, rounds, -1), graph.long_constant(0));
    for (Node* phi : loop.header->phis)
      phi->inputs[0] = advance(build, phi, phi->inputs[0], skipped);
    build.finish({Kind::Goto}, {});
    loop.header->is_remainder = true;
  }
}

}  // namespace cortado::ir
