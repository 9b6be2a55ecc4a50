// Doing several rounds of a simple loop (counter.hpp) at once works only while that many are left.
// So unrolling and vectorization put a *main loop* in front of the original, which then only does
// the remainder:
//
//   B0:  Goto B4
//   B4:  j = Phi start, j + 4              the main loop
//        If j < limit - 3: B5, B6
//   B5:  (four rounds); Poll; Goto B4
//   B6:  Goto B1
//   B1:  i = Phi j, i + 1                  the original, which now starts at j
//        If i < limit: B2, B3
//
// The only way out is still through the original, so no code after the loop needs to change.
#pragma once

#include "codecache/compiler/passes/counter.hpp"

namespace cortado::ir {

class MainLoop {
 public:
  // Leaves `build` in the main loop's body, which runs if at least `rounds` are left.
  MainLoop(Graph& graph, const Loop& loop, const Counter& counter, int rounds);

  // What stands for a value of the original in the main loop: at first, a Phi for each of its Phis.
  // A node that nothing stands for yet is copied to the current block.
  Node* copy_of(Node* node);
  void set_copy(const Node* node, Node* copy) { copies_[node] = copy; }
  // Of all but the Phis.
  void forget_copies() {
    std::erase_if(copies_, [](const auto& entry) { return !entry.first->is(Kind::Phi); });
  }
  // Always a new node, with its inputs and its state in the main loop's terms. Not yet in a block.
  Node* duplicate(const Node& node);

  // Leaves the rest of the rounds to the original if the test fails.
  void continue_if(Test test);
  // An empty block that leads to the original, which starts the current round again.
  Block* new_exit(double probability);
  // Adds the original's poll and the back edge. The caller must then analyze the control flow.
  void close();

  Builder build;

 private:
  State* copy_of(State* state);

  const Loop& loop_;
  Block* header_;
  Vector<OpenPath> exits_;
  HashMap<const Node*, Node*> copies_;
};

// The main loop needs these only once for all its rounds.
inline bool is_poll(const Node* node) { return node->is(Kind::Poll) || node->is(Kind::EndOfTurn); }

}  // namespace cortado::ir
