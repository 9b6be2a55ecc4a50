#include "codecache/compiler/ir/ir.hpp"

#include <algorithm>

#include "vm/runtime/roots/roots.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {

Condition opposite(Condition condition) {
  switch (condition) {
    case Condition::Equal: return Condition::NotEqual;
    case Condition::NotEqual: return Condition::Equal;
    case Condition::Less: return Condition::GreaterOrEqual;
    case Condition::GreaterOrEqual: return Condition::Less;
    case Condition::Greater: return Condition::LessOrEqual;
    case Condition::LessOrEqual: return Condition::Greater;
    case Condition::Below: return Condition::AboveOrEqual;
    case Condition::AboveOrEqual: return Condition::Below;
  }
  __builtin_unreachable();
}

Condition mirrored(Condition condition) {
  switch (condition) {
    case Condition::Less: return Condition::Greater;
    case Condition::Greater: return Condition::Less;
    case Condition::LessOrEqual: return Condition::GreaterOrEqual;
    case Condition::GreaterOrEqual: return Condition::LessOrEqual;
    default: return condition;
  }
}

size_t Block::index_of_predecessor(const Block* predecessor) const {
  return std::ranges::find(predecessors, predecessor) - predecessors.begin();
}

void Block::insert_before_last(Node* node) {
  node->block = this;
  nodes.insert(nodes.end() - 1, node);
}

Graph::Graph() = default;

Graph::~Graph() {
  for (const Node* node : objects_) vm().strong_roots->remove(node->root());
}

Block* Graph::new_block() {
  Block* block = &all_blocks_.emplace_back();
  block->id = static_cast<int>(all_blocks_.size()) - 1;
  blocks.push_back(block);
  return block;
}

Node* Graph::new_node(const Node& prototype, std::span<Node* const> inputs) {
  Node* node = arena.make<Node>(prototype);
  node->id = node_count_++;
  mentioned.add(node->klass);
  mentioned.add(node->facts.klass);
  if (node->method != nullptr) mentioned.add(node->method->holder);
  node->inputs = arena.make_array<Node*>(inputs.size());
  std::ranges::copy(inputs, node->inputs.begin());
  return node;
}

void Graph::add_input(Node* phi, Node* input) {
  const std::span<Node*> longer = arena.make_array<Node*>(phi->inputs.size() + 1);
  std::ranges::copy(phi->inputs, longer.begin());
  longer.back() = input;
  phi->inputs = longer;
}

State* Graph::copy_of(const State& state) {
  State* copy = arena.make<State>(state);
  copy->slots = copy_of(state.slots);
  copy->objects = copy_of(state.objects);
  for (VirtualObject& object : copy->objects) object.fields = copy_of(object.fields);
  copy->locks = copy_of(state.locks);
  return copy;
}

Node* Graph::constant(Type type, Slot bits) {
  if (type == Type::Reference && bits != 0) return object_constant(from_slot<Object*>(bits));
  Node*& node = numbers_[type][bits];
  const int64_t value = type == Type::Int ? from_slot<int32_t>(bits) : from_slot<int64_t>(bits);
  if (node == nullptr) node = new_node({.kind = Kind::Constant, .type = type, .value = value}, {});
  return node;
}

Node* Graph::object_constant(Object* object) {
  const auto known = std::ranges::find(objects_, object, &Node::object);
  if (known != objects_.end()) return *known;
  if (object->klass()->layout.is_mirror()) mentioned.add(klass_of_mirror(object));
  return objects_.emplace_back(
      new_node({.kind = Kind::Constant,
                .type = Type::Reference,
                .value = reinterpret_cast<int64_t>(vm().strong_roots->add(object)),
                .facts = {object->klass(), true, true}},
               {}));
}

std::vector<Object**> Graph::take_roots(FunctionRef<bool(Object**)> is_used) {
  std::vector<Object**> roots;
  std::erase_if(objects_, [&](const Node* node) {
    Object** root = node->root();
    if (!is_used(root)) return false;
    roots.push_back(root);
    return true;
  });
  return roots;
}

void Graph::add_edge(Block* from, Block* to) {
  from->successors.push_back(to);
  to->predecessors.push_back(from);
}

void Graph::remove_edge(Block* from, Block* to) {
  const auto index = static_cast<ptrdiff_t>(to->index_of_predecessor(from));
  to->predecessors.erase(to->predecessors.begin() + index);
  from->successors.erase(std::ranges::find(from->successors, to));
  for (Node* phi : to->phis) {
    std::shift_left(phi->inputs.begin() + index, phi->inputs.end(), 1);
    phi->inputs = phi->inputs.first(phi->inputs.size() - 1);
  }
}

void Graph::apply_replacements() {
  const auto is_replaced = [](const Node* node) { return node->replacement != nullptr; };
  const auto update = [](Node*& use) { use = current(use); };
  size_t replaced = 0;
  for (Block* block : blocks)
    replaced += std::erase_if(block->phis, is_replaced) + std::erase_if(block->nodes, is_replaced);
  if (replaced == 0) return;
  for (const Block* block : blocks) {
    if (block->loop_entry_state != nullptr)
      Node{.state = block->loop_entry_state}.for_each_state_value(new_visit(), update);
  }
  for_each_use(update);
}

}  // namespace cortado::ir
