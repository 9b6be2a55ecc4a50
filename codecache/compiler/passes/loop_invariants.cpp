// Moves what a loop computes the same in every round to just before the loop.
//
//   before                             after
//   B0:  Goto B1                       B0:  v1 = NonZero p
//                                           v2 = Load v1.x
//                                           Goto B1
//   B1:  sum = Phi 0, v3               B1:  sum = Phi 0, v3
//        v1 = NonZero p
//        v2 = Load v1.x
//        v3 = Add sum, v2                   v3 = Add sum, v2
//        If ...: (back to B1), B2           If ...: (back to B1), B2
//
// That includes checks, which makes it a bet: the loop might never have reached them. If one fails
// out there, the interpreter runs the loop, and the next compilation leaves the checks inside.
#include <algorithm>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/passes/memory_effects.hpp"

namespace cortado::ir {
namespace {

class Hoisting {
 public:
  explicit Hoisting(const Loop& loop)
      : loop_(loop), effects_(loop), may_bet_(!loop.has_lost(Bet::LoopInvariant)) {}

  void hoist_from(Block* block) const {
    const bool checks_may_move = may_bet_ && loop_.runs_every_round(block);
    std::erase_if(block->nodes, [&](Node* node) {
      if (!(node->has(Check) ? checks_may_move : may_move(*node))) return false;
      if (!std::ranges::all_of(node->inputs,
                               [&](const Node* input) { return loop_.is_invariant(input); }))
        return false;
      // If it fails in its new place, the interpreter must go on from the start of the loop.
      if (node->has(Check)) {
        node->state = loop_.header->loop_entry_state;
        node->bet = Bet::LoopInvariant;
      }
      loop_.preheader()->insert_before_last(node);
      return true;
    });
  }

 private:
  bool may_move(const Node& node) const {
    if (node.is(Kind::Load)) return !effects_.may_change(node);
    // A Refine with one input depends on a branch above it; one with two, only on its inputs.
    return node.has(Pure) || (node.is(Kind::Refine) && node.inputs.size() == 2);
  }

  const Loop& loop_;
  MemoryEffects effects_;
  bool may_bet_;
};

}  // namespace

void hoist_loop_invariants(Graph& graph) {
  // Inner loops come first, so what leaves one can then leave the loop around it too.
  for (const Loop& loop : graph.loops) {
    const Hoisting hoisting(loop);
    for (Block* block : loop.blocks) {
      if (block->loop == &loop && !block->is_cold) hoisting.hoist_from(block);
    }
  }
}

}  // namespace cortado::ir
