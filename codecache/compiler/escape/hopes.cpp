#include "codecache/compiler/escape/hopes.hpp"

#include <algorithm>

#include "codecache/compiler/parser/field_changes.hpp"
#include "vm/classfile/loading/loader_data.hpp"

namespace cortado::ir {
namespace {

// Each field takes a register or a slot of the frame, and a bit of Tracked::stale_fields.
constexpr size_t max_fields = 32;
constexpr int32_t max_length = 16;

// Not even reflection changes what a box or an Optional holds: their packages are closed to it.
bool holds_a_fixed_value(const Field& field) {
  const std::string_view holder = field.holder->name->view();
  return field.access.is_final() && field.holder->access.is_final() &&
         field.holder->loader->is_boot() &&
         (holder.starts_with("java/lang/") || holder.starts_with("java/util/Optional"));
}

Vector<Shape::Field> fields_of(const Klass* klass) {
  Vector<Shape::Field> fields;
  for (; klass != nullptr; klass = klass->super) {
    for (const Field& field : klass->fields) {
      if (field.is_static()) continue;
      const Memory memory = holds_a_fixed_value(field) ? Memory::Final : memory_of(field);
      fields.push_back({field.offset, field.type, memory, &field});
    }
  }
  return fields;
}

Vector<Shape::Field> elements_of(const Klass* klass, int32_t length) {
  // The same bytecodes serve byte[] and boolean[].
  const BasicType type =
      klass->element->type == BasicType::Boolean ? BasicType::Byte : klass->element->type;
  const size_t size = info(type).size;
  Vector<Shape::Field> elements;
  for (int32_t i = 0; i < length; i++) {
    const auto offset = static_cast<uint32_t>(object_offsets::array_elements(size) + i * size);
    elements.push_back({offset, type, Memory::Plain, &info(type)});
  }
  return elements;
}

// Whether the value is a new object, or could be one that went through a Phi or another's field.
Vector<bool> find_possible_objects(const Graph& graph, const Hopes& hopes) {
  Vector<bool> is_possible(graph.node_count());
  const auto may_be_virtual = [&](Node* value) -> bool { return is_possible[original(value)->id]; };
  for (bool changed = true; changed;) {
    changed = false;
    graph.for_each_node([&](Node* node) {
      if (node->type != Type::Reference || is_possible[node->id]) return;
      if (node->is(Kind::Phi)    ? std::ranges::any_of(node->inputs, may_be_virtual)
          : node->is(Kind::Load) ? may_be_virtual(node->inputs[0])
                                 : hopes.shape_of(*node) != nullptr)
        changed = is_possible[node->id] = true;
    });
  }
  return is_possible;
}

}  // namespace

Hopes::Hopes(Graph& graph) {
  graph.for_each_node([&](const Node* node) {
    if (!node->is(Kind::New) && !node->is(Kind::NewArray)) return;
    allocations.push_back(node);
    shapes_[node] = find_shape(graph, *node);
  });
}

// Equal shapes are one object, so that their addresses can be compared.
const Shape* Hopes::find_shape(Graph& graph, const Node& allocation) {
  const auto refuse = [&](std::string_view reason) {
    give_up({&allocation}, {reason});
    return nullptr;
  };
  Klass* klass = allocation.klass;
  if (klass->has_finalizer || klass->reference_kind != ReferenceKind::None)
    return refuse("the collector has to know about it");
  int32_t length = 0;
  if (klass->is_array()) {
    if (!allocation.inputs[0]->is_constant()) return refuse("its length is not a constant");
    length = static_cast<int32_t>(allocation.inputs[0]->value);
    if (length < 0 || length > max_length) return refuse("its length is not from 0 to 16");
  }
  for (const Shape* known : known_shapes_) {
    if (known->klass == klass && known->length == length) return known;
  }
  const Vector<Shape::Field> fields =
      klass->is_array() ? elements_of(klass, length) : fields_of(klass);
  if (fields.size() > max_fields) return refuse("it has more than 32 fields");
  const std::span<Shape::Field> kept = graph.arena.make_array<Shape::Field>(fields.size());
  std::ranges::copy(fields, kept.begin());
  return known_shapes_.emplace_back(graph.arena.make<Shape>(Shape{klass, length, kept}));
}

const Shape* Hopes::shape_of(const Node& node) const {
  if (!node.is(Kind::New) && !node.is(Kind::NewArray)) return nullptr;
  return reason_against({&node}) == nullptr ? shapes_.at(&node) : nullptr;
}

bool Hopes::is_any_left() const {
  return std::ranges::any_of(allocations, [&](const Node* node) { return shape_of(*node); });
}

const Escape* Hopes::reason_against(Source source) const {
  const auto found = reasons_.find(source);
  return found == reasons_.end() ? nullptr : &found->second;
}

// A value is live in each block on a path from its definition to a use.
LiveObjects::LiveObjects(const Graph& graph, const Hopes& hopes) : live_(graph.block_count()) {
  const Vector<bool> is_possible = find_possible_objects(graph, hopes);
  Vector<const Block*> pending;
  const auto note_use = [&](const Block* user, Node* used) {
    if (used->type != Type::Reference) return;
    Node* value = original(used);
    if (!is_possible[value->id]) return;
    for (pending.push_back(user); !pending.empty();) {
      const Block* block = pending.back();
      pending.pop_back();
      Vector<Node*>& live = live_[block->id];
      if (block == value->block || std::ranges::find(live, value) != live.end()) continue;
      live.push_back(value);
      pending.insert(pending.end(), block->predecessors.begin(), block->predecessors.end());
    }
  };
  for (const Block* block : graph.blocks) {
    const int visit = graph.new_visit();
    for (const Node* node : block->nodes)
      node->for_each_use(visit, [&](Node* used) { note_use(block, used); });
    for (const Node* phi : block->phis) {
      for (size_t i = 0; i < phi->inputs.size(); i++)
        note_use(block->predecessors[i], phi->inputs[i]);
    }
    if (!heads_loop(*block)) continue;
    Node{.state = block->loop_entry_state}.for_each_state_value(
        graph.new_visit(), [&](Node* used) { note_use(block->predecessors[0], used); });
  }
}

}  // namespace cortado::ir
