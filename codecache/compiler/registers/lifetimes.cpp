#include "codecache/compiler/registers/lifetimes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace cortado::ir {
namespace {

// These take an input from wherever it is.
bool needs_inputs_in_registers(const Node& node) {
  return !node.is_call() && !node.is(Kind::Return);
}

// Blocks and nodes are visited backward, so each new range lies before all the others.
void prepend_range(Lifetime& lifetime, Range range) {
  if (lifetime.ranges.empty() || range.to < lifetime.ranges.back().from)
    return lifetime.ranges.push_back(range);
  Range& first = lifetime.ranges.back();
  first = {std::min(first.from, range.from), std::max(first.to, range.to)};
}

void begin_at(Lifetime& lifetime, int position) {
  if (lifetime.ranges.empty()) lifetime.ranges.push_back({position, position + 1});
  lifetime.ranges.back().from = position;
}

}  // namespace

Vector<Range>::const_iterator Lifetime::range_from(int position) const {
  return std::ranges::upper_bound(ranges, position, {}, &Range::to);
}

int Lifetime::next_covered(int position) const {
  const auto range = range_from(position);
  return range == ranges.end() ? never : std::max(position, range->from);
}

int Lifetime::next_use(int position) const {
  const auto use = std::ranges::lower_bound(uses, position);
  return use == uses.end() ? never : *use;
}

Lifetimes::Lifetimes(const Graph& graph)
    : values(graph.node_count()),
      graph_(graph),
      positions_(graph.node_count()),
      extents_(graph.block_count()),
      bit_of_(graph.node_count()) {
  number_nodes();
  find_live_values();
  std::for_each(graph.blocks.rbegin(), graph.blocks.rend(),
                [&](const Block* block) { add_ranges(block); });
  for (const Node* node : node_of_bit_) {
    std::ranges::reverse(values[node->id].ranges);
    std::ranges::reverse(values[node->id].uses);
  }
}

void Lifetimes::number_nodes() {
  int position = 0;
  for (const Block* block : graph_.blocks) {
    const int from = position;
    for (const Node* phi : block->phis) positions_[phi->id] = position;
    for (const Node* node : block->nodes) {
      positions_[node->id] = position += 2;
      if (node->is_call()) calls.push_back(position);
    }
    extents_[block->id] = {from, position += 2};
  }
  graph_.for_each_node([&](Node* node) {
    if (node->type == Type::Void) return;
    values[node->id].node = node;
    bit_of_[node->id] = static_cast<int>(node_of_bit_.size());
    node_of_bit_.push_back(node);
  });
}

const Block* Lifetimes::block_at(int position) const {
  return *std::ranges::upper_bound(graph_.blocks, position, {},
                                   [&](const Block* block) { return extent_of(block).to; });
}

// A value has one definition, so it is live in each block on a path from there to a use. Walking
// those paths backward finds them all, with no need to iterate.
void Lifetimes::find_live_values() {
  const Set none(node_of_bit_.size() / 64 + 1);
  live_in_.assign(graph_.block_count(), none);
  live_out_.assign(graph_.block_count(), none);
  for (const Block* block : graph_.blocks) {
    const int visit = graph_.new_visit();
    for (const Node* node : block->nodes)
      node->for_each_use(visit, [&](const Node* value) { make_live_in(block, value); });
    for (const Node* phi : block->phis) {
      for (size_t i = 0; i < phi->inputs.size(); i++) {
        if (phi->inputs[i]->is_constant()) continue;
        insert(live_out_[block->predecessors[i]->id], phi->inputs[i]);
        make_live_in(block->predecessors[i], phi->inputs[i]);
      }
    }
  }
}

void Lifetimes::make_live_in(const Block* user, const Node* value) {
  if (value->is_constant()) return;
  for (pending_.push_back(user); !pending_.empty();) {
    const Block* block = pending_.back();
    pending_.pop_back();
    if (block == value->block || !insert(live_in_[block->id], value)) continue;
    for (const Block* predecessor : block->predecessors) {
      insert(live_out_[predecessor->id], value);
      pending_.push_back(predecessor);
    }
  }
}

// Returns whether it is new to the set.
bool Lifetimes::insert(Set& set, const Node* value) const {
  uint64_t& word = set[bit_of_[value->id] / 64];
  const uint64_t bit = uint64_t{1} << bit_of_[value->id] % 64;
  return (std::exchange(word, word | bit) & bit) == 0;
}

void Lifetimes::add_ranges(const Block* block) {
  const Range extent = extent_of(block);
  const auto extend = [&](const Node* value, int to) {
    if (!value->is_constant()) prepend_range(values[value->id], {extent.from, to});
  };
  for_each_in(live_out_[block->id], [&](const Node* value) { extend(value, extent.to); });
  const int visit = graph_.new_visit();
  std::for_each(block->nodes.rbegin(), block->nodes.rend(), [&](const Node* node) {
    const int position = position_of(node);
    if (node->type != Type::Void) {
      begin_at(values[node->id], position + 1);
      values[node->id].uses.push_back(position + 1);
    }
    node->for_each_state_value(visit, [&](const Node* value) { extend(value, position + 2); });
    for (const Node* input : node->inputs) {
      extend(input, position + 1);
      if (!input->is_constant() && needs_inputs_in_registers(*node))
        values[input->id].uses.push_back(position);
    }
  });
  for (const Node* phi : block->phis) begin_at(values[phi->id], extent.from);
}

void Lifetimes::for_each_in(const Set& set, FunctionRef<void(Node*)> action) const {
  for (size_t word = 0; word < set.size(); word++) {
    for (uint64_t rest = set[word]; rest != 0; rest &= rest - 1)
      action(node_of_bit_[word * 64 + std::countr_zero(rest)]);
  }
}

void Lifetimes::for_each_live_in(const Block* block, FunctionRef<void(Node*)> action) const {
  for_each_in(live_in_[block->id], action);
}

}  // namespace cortado::ir
