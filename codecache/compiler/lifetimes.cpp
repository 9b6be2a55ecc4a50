#include "codecache/compiler/lifetimes.hpp"

#include <algorithm>
#include <bit>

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

std::vector<Range>::const_iterator Lifetime::range_from(int position) const {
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
  live_in_.assign(graph.block_count(), Set(node_of_bit_.size() / 64 + 1));
  std::vector<Block*> postorder = graph.blocks;
  std::ranges::sort(postorder, std::greater{}, &Block::order);
  const bool has_cycles = std::ranges::any_of(
      graph.blocks, [](const Block* block) { return block->loop_entry_state != nullptr; });
  for (bool changed = true; changed;) {
    changed = false;
    for (const Block* block : postorder) changed |= update_live_in(block) && has_cycles;
  }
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

Lifetimes::Set Lifetimes::live_out(const Block* block) const {
  Set live(live_in_[0].size());
  for (const Block* successor : block->successors) {
    std::ranges::transform(live, live_in_[successor->id], live.begin(), std::bit_or{});
    for (const Node* phi : successor->phis) {
      const Node* input = phi->inputs[successor->index_of_predecessor(block)];
      if (!input->is_constant())
        live[bit_of_[input->id] / 64] |= uint64_t{1} << bit_of_[input->id] % 64;
    }
  }
  return live;
}

bool Lifetimes::update_live_in(const Block* block) {
  Set live = live_out(block);
  const auto set = [&](const Node* node, bool is_live) {
    if (node->is_constant() || node->type == Type::Void) return;
    const uint64_t bit = uint64_t{1} << bit_of_[node->id] % 64;
    uint64_t& word = live[bit_of_[node->id] / 64];
    word = is_live ? word | bit : word & ~bit;
  };
  std::for_each(block->nodes.rbegin(), block->nodes.rend(), [&](const Node* node) {
    set(node, false);
    node->for_each_use([&](const Node* used) { set(used, true); });
  });
  for (const Node* phi : block->phis) set(phi, false);
  live.swap(live_in_[block->id]);
  return live != live_in_[block->id];
}

void Lifetimes::add_ranges(const Block* block) {
  const Range extent = extent_of(block);
  const auto extend = [&](const Node* value, int to) {
    if (!value->is_constant()) prepend_range(values[value->id], {extent.from, to});
  };
  for_each_in(live_out(block), [&](const Node* value) { extend(value, extent.to); });
  std::for_each(block->nodes.rbegin(), block->nodes.rend(), [&](const Node* node) {
    const int position = position_of(node);
    if (node->type != Type::Void) {
      begin_at(values[node->id], position + 1);
      values[node->id].uses.push_back(position + 1);
    }
    node->for_each_state_value([&](const Node* value) { extend(value, position + 2); });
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
