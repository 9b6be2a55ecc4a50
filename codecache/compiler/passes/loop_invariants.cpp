// Moves what a loop computes the same in every round to just before the loop.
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
    return node.has(Pure) || (node.is(Kind::Refine) && node.inputs.size() == 2);
  }

  const Loop& loop_;
  MemoryEffects effects_;
  bool may_bet_;
};

}  // namespace

void hoist_loop_invariants(Graph& graph) {
  for (const Loop& loop : graph.loops) {
    const Hoisting hoisting(loop);
    for (Block* block : loop.blocks) {
      if (block->loop == &loop && !block->is_cold) hoisting.hoist_from(block);
    }
  }
}

}  // namespace cortado::ir
