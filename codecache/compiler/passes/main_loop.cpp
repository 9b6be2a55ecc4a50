#include "codecache/compiler/passes/main_loop.hpp"

#include <algorithm>
#include <utility>

namespace cortado::ir {
namespace {

// The counter must be short of this if `rounds` are to be left. Where that lies outside the ints,
// the nearest int will do, since no counter is short of either.
Node* bound_for(Builder& build, const Counter& counter, int rounds) {
  const int sign = counter.step > 0 ? 1 : -1;
  const int64_t margin = int64_t{counter.step} * (rounds - 1) - (counter.includes_limit ? sign : 0);
  Node* bound = build.compute(Kind::Sub, build.convert(counter.limit, Type::Long),
                              build.graph.long_constant(margin));
  Node* extreme = build.graph.long_constant(sign > 0 ? INT32_MIN : INT32_MAX);
  return build.convert(
      build.select({sign > 0 ? Condition::Less : Condition::Greater, bound, extreme}, extreme,
                   bound),
      Type::Int);
}

}  // namespace

MainLoop::MainLoop(Graph& graph, const Loop& loop, const Counter& counter, int rounds)
    : build(graph, loop.preheader()), loop_(loop), header_(graph.new_block()) {
  build.origin = loop.header->last()->origin;
  // The preheader's Goto is taken off, and it leads to the new header instead.
  build.block->nodes.pop_back();
  build.block->successors.clear();
  Node* bound = bound_for(build, counter, rounds);
  header_->frequency = loop.header->frequency;
  header_->is_cold = loop.header->is_cold;
  header_->loop_entry_state = loop.header->loop_entry_state;
  build.jump_to(header_);

  build.block = header_;
  for (Node* phi : loop.header->phis) {
    Node* copy = header_->phis.emplace_back(graph.new_node(*phi, {phi->inputs[0]}));
    copy->block = header_;
    copies_[phi] = phi->inputs[0] = copy;
  }
  continue_if(
      {counter.step > 0 ? Condition::Less : Condition::Greater, copies_[counter.phi], bound});
}

Node* MainLoop::copy_of(Node* node) {
  if (node == nullptr || loop_.is_invariant(node)) return node;
  if (const auto known = copies_.find(node); known != copies_.end()) return known->second;
  if (node->is(Kind::Refine)) return copy_of(node->inputs[0]);
  Node* copy = duplicate(*node);
  build.block->nodes.push_back(copy);
  return copies_[node] = copy;
}

Node* MainLoop::duplicate(const Node& node) {
  Node* copy = build.graph.new_node(node, node.inputs);
  for (Node*& input : copy->inputs) input = copy_of(input);
  copy->state = copy_of(node.state);
  copy->block = build.block;
  return copy;
}

State* MainLoop::copy_of(State* state) {
  if (state == nullptr) return nullptr;
  State* copy = build.graph.copy_of(*state);
  copy->caller = copy_of(state->caller);
  // The frames around the loop's own are mostly the same, and stay shared.
  bool is_same = copy->caller == state->caller;
  copy->for_each_value([&](Node*& value) {
    const Node* earlier = std::exchange(value, copy_of(value));
    is_same &= value == earlier;
  });
  return is_same ? state : copy;
}

void MainLoop::continue_if(Test test) {
  constexpr double likely = 0.9;
  Block* stays = build.new_successor(likely);
  new_exit(1 - likely);
  build.finish({.kind = Kind::If, .condition = test.condition}, {test.left, test.right});
  build.block = stays;
}

Block* MainLoop::new_exit(double probability) {
  OpenPath& exit = exits_.emplace_back(OpenPath{build.new_successor(probability)});
  for (Node* phi : loop_.header->phis) exit.values.push_back(copy_of(phi));
  return exit.block;
}

void MainLoop::close() {
  for (const Node* node : loop_.header->predecessors[1]->nodes) {
    if (!is_poll(node)) continue;
    Node* poll = duplicate(*node);
    build.block->nodes.push_back(poll);
  }
  for (size_t i = 0; i < header_->phis.size(); i++)
    build.graph.add_input(header_->phis[i], copy_of(loop_.header->phis[i]->inputs[1]));
  build.jump_to(header_);

  // The original's entry state is now out of date, so no later pass may put a bet before it.
  const Vector<Node*> starts = build.join(exits_);
  for (size_t i = 0; i < starts.size(); i++) loop_.header->phis[i]->inputs[0] = starts[i];
  build.block->successors = {loop_.header};
  loop_.header->predecessors[0] = build.block;
  loop_.header->is_remainder = true;
  build.finish({Kind::Goto}, {});
}

}  // namespace cortado::ir
