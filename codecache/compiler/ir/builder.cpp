#include "codecache/compiler/ir/builder.hpp"

#include <algorithm>
#include <utility>

#include "codecache/compiler/ir/folding.hpp"

namespace cortado::ir {
namespace {

// The jump at the end of a path belongs to that path, not to the bytecode at which it is joined.
const Origin* origin_before_last(const Block& block) {
  if (block.nodes.size() > 1) return block.nodes[block.nodes.size() - 2]->origin;
  return block.predecessors.size() == 1 ? block.predecessors[0]->last()->origin : nullptr;
}

}  // namespace

Facts common_facts(std::span<Node* const> values) {
  Facts common{nullptr, true, true};
  bool is_first = true;
  for (const Node* value : values) {
    common.is_non_null &= value->facts.is_non_null;
    if (value->is_constant(0)) continue;
    if (std::exchange(is_first, false)) common.klass = value->facts.klass;
    if (value->facts.klass != common.klass) common.klass = nullptr;
    common.is_exact &= value->facts.is_exact;
  }
  common.is_exact &= common.klass != nullptr;
  return common;
}

bool is_just_merged(const Node* value, const Block* block) {
  return value != nullptr && value->is(Kind::Phi) && value->block == block &&
         block->loop_entry_state == nullptr &&
         std::ranges::any_of(value->inputs,
                             [](const Node* input) { return input->is_constant(); }) &&
         std::ranges::all_of(block->nodes,
                             [](const Node* node) { return node->is(Kind::Checkpoint); });
}

Node* Builder::add(const Node& prototype, std::span<Node* const> inputs) {
  Node* node = graph.new_node(prototype, inputs);
  if (Node* simpler = fold(graph, node); simpler != node) return simpler;
  node->block = block;
  node->origin = origin;
  block->nodes.push_back(node);
  return node;
}

Node* Builder::compute(Kind kind, Node* a, int32_t b) {
  const bool is_shift = kind == Kind::Shl || kind == Kind::Shr || kind == Kind::Ushr;
  return compute(kind, a,
                 a->type == Type::Int || is_shift ? graph.int_constant(b) : graph.long_constant(b));
}

Node* Builder::select(Test test, Node* if_so, Node* if_not) {
  return add({.kind = Kind::Select, .type = if_so->type, .condition = test.condition},
             {test.left, test.right, if_so, if_not});
}

Node* Builder::load_immutable(Node* base, int64_t offset, BasicType storage) {
  return add({.kind = Kind::Load,
              .type = value_type(storage),
              .storage = storage,
              .memory = Memory::Immutable,
              .offset = offset},
             {base, graph.int_constant(0)});
}

Block* Builder::branch(Test test, double probability) {
  const Node* node = add({.kind = Kind::If, .condition = test.condition}, {test.left, test.right});
  if (const std::optional<bool> outcome = decide(*node)) {
    block->nodes.pop_back();
    return *outcome ? std::exchange(block, nullptr) : nullptr;
  }
  Block* if_so = new_successor(probability);
  block = new_successor(1 - probability);
  return if_so;
}

Block* Builder::new_successor(double probability) {
  Block* successor = graph.new_block();
  successor->frequency = block->frequency * probability;
  successor->is_cold = block->is_cold || probability <= rarely;
  Graph::add_edge(block, successor);
  return successor;
}

Node* Builder::finish(const Node& last, std::initializer_list<Node*> inputs) {
  Node* node = add(last, inputs);
  block = nullptr;
  return node;
}

void Builder::jump_to(Block* target) {
  Graph::add_edge(block, target);
  finish({Kind::Goto}, {});
}

void Builder::leave(Vector<OpenPath>& paths, Vector<Node*> values) {
  if (block != nullptr) paths.push_back({std::exchange(block, nullptr), std::move(values)});
}

Vector<Node*> Builder::join(Vector<OpenPath> paths) {
  block = paths.empty() ? nullptr : paths[0].block;
  if (paths.size() <= 1) return paths.empty() ? Vector<Node*>() : std::move(paths[0].values);

  // A result that is returned through several methods gets one Phi, whose constants are in sight.
  constexpr size_t most_paths = 12;
  for (size_t i = paths.size(); i-- > 0;) {
    const OpenPath& path = paths[i];
    if (path.values.empty() || !is_just_merged(path.values.back(), path.block) ||
        paths.size() + path.block->predecessors.size() > most_paths)
      continue;
    const Vector<OpenPath> parts = unjoin(path);
    paths.insert(paths.erase(paths.begin() + static_cast<ptrdiff_t>(i)), parts.begin(),
                 parts.end());
  }

  Block* merge = graph.new_block();
  merge->frequency = 0;
  merge->is_cold = true;
  for (const OpenPath& path : paths) {
    merge->frequency += path.block->frequency;
    merge->is_cold &= path.block->is_cold;
    block = path.block;
    jump_to(merge);
    path.block->last()->origin = origin_before_last(*path.block);
  }
  block = merge;

  Vector<Node*> values = paths[0].values;
  Vector<Node*> inputs(paths.size());
  for (size_t slot = 0; slot < values.size(); slot++) {
    std::ranges::transform(paths, inputs.begin(),
                           [&](const OpenPath& path) { return path.values[slot]; });
    if (std::ranges::count(inputs, inputs[0]) == std::ssize(inputs)) continue;
    const bool is_usable = std::ranges::all_of(inputs, [&](const Node* input) {
      return input != nullptr && input->type == inputs[0]->type && input->type != Type::Void;
    });
    values[slot] = nullptr;
    if (!is_usable) continue;
    values[slot] = graph.new_node(
        {.kind = Kind::Phi, .type = inputs[0]->type, .facts = common_facts(inputs)}, inputs);
    values[slot]->block = merge;
    merge->phis.push_back(values[slot]);
  }
  return values;
}

Vector<OpenPath> Builder::unjoin(const OpenPath& path) {
  Vector<OpenPath> paths;
  for (Block* predecessor : std::exchange(path.block->predecessors, {})) {
    predecessor->nodes.pop_back();
    predecessor->successors.clear();
    Vector<Node*> values = path.values;
    for (Node*& value : values) {
      if (value != nullptr && value->block == path.block) value = value->inputs[paths.size()];
    }
    paths.push_back({predecessor, std::move(values)});
  }
  return paths;
}

}  // namespace cortado::ir
