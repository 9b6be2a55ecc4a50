// Brings the graph into the form that the code generator expects: each input is the value itself
// rather than a check of it, and is a constant only where an instruction can hold one.
//
//   before                             after
//   v1 = NonZero p                     NonZero p
//   v2 = Load [v1 + 3 * 4 + 16]        v2 = Load [p + 28]
//                                      v4 = Copy 100
//   v3 = Sub 100, v2                   v3 = Sub v4, v2
//
// After this only their order keeps a load behind its check, so no later pass may move a node.
#include <utility>

#include "codecache/compiler/compilation.hpp"

namespace cortado::ir {
namespace {

bool fits_in_32_bits(int64_t value) { return value == static_cast<int32_t>(value); }

bool takes_immediate(const Node& node, size_t index) {
  if (node.is_call() || node.is(Kind::Return)) return true;
  const Node& constant = *node.inputs[index];
  const bool is_small =
      constant.type == Type::Reference ? constant.value == 0 : fits_in_32_bits(constant.value);
  if (node.is(Kind::Store) && index == 2) return is_small;
  if (!is_small || is_floating(constant.type)) return false;
  switch (node.kind) {
    case Kind::Add:
    case Kind::Mul:
    case Kind::And:
    case Kind::Or:
    case Kind::Xor:
    case Kind::Shl:
    case Kind::Shr:
    case Kind::Ushr:
    case Kind::RotateLeft:
    case Kind::Select:
    case Kind::Guard:
    case Kind::If: return index == 1;
    case Kind::CopyElements:
      return index == 4 || ((index == 1 || index == 3) && constant.value == 0);
    case Kind::RangeCheck: return index == 1 || !node.inputs[1]->is_constant();
    default: return node.is_memory_access() && index == 1 && constant.value == 0;
  }
}

void fold_constant_index(Graph& graph, Node& access) {
  const Node* index = access.inputs[1];
  if (!index->is_constant() || !fits_in_32_bits(index->value)) return;
  const int64_t offset = access.offset + index->value * (1 << access.scale);
  if (!fits_in_32_bits(offset)) return;
  access.offset = offset;
  access.inputs[1] = graph.int_constant(0);
}

// Unsafe's index is a Long that counts bytes, and outside the heap its base is null. An instruction
// can add a base, an index and a constant by itself.
void fold_unsafe_address(Node& access) {
  Node*& base = access.inputs[0];
  Node*& index = access.inputs[1];
  if (index->type != Type::Long || !index->is(Kind::Add) || access.scale != 0) return;
  if (const Node* addend = index->inputs[1]; addend->is_constant()) {
    if (!fits_in_32_bits(addend->value) || !fits_in_32_bits(access.offset + addend->value)) return;
    access.offset += addend->value;
    index = index->inputs[0];
  } else if (base->is_constant(0)) {
    base = index->inputs[0];
    index = index->inputs[1];
  }
}

void drop_refinements(Graph& graph) {
  // The type tests need this one fact, which is about to be lost.
  graph.for_each_node([](Node* node) {
    if (node->is(Kind::Cast) || node->is(Kind::InstanceOf) || node->is(Kind::StoreCheck)) {
      node->facts.is_non_null = node->inputs[0]->facts.is_non_null;
    }
  });
  graph.for_each_use([](Node*& used) { used = original(used); });
  graph.for_each_node([](Node* node) {
    if (node->has(Check)) node->type = Type::Void;
  });
}

}  // namespace

void lower(Graph& graph) {
  drop_refinements(graph);
  graph.for_each_node([](Node* node) {
    if (node->is_memory_access()) fold_unsafe_address(*node);
  });
  eliminate_dead_code(graph);
  for (Block* block : graph.blocks) {
    for (Node* node : std::exchange(block->nodes, {})) {
      if (node->is_memory_access()) fold_constant_index(graph, *node);
      for (size_t i = 0; i < node->inputs.size(); i++) {
        Node*& input = node->inputs[i];
        if (!input->is_constant() || takes_immediate(*node, i)) continue;
        input = block->nodes.emplace_back(
            graph.new_node({.kind = Kind::Copy, .type = input->type, .block = block}, {input}));
        input->origin = node->origin;
      }
      block->nodes.push_back(node);
    }
  }
}

}  // namespace cortado::ir
