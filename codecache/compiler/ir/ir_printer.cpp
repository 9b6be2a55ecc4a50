#include "codecache/compiler/ir/ir.hpp"
#include "vm/base/format.hpp"

namespace cortado::ir {
namespace {

constexpr std::string_view kind_names[] = {
#define NODE(name, traits) #name,
#include "codecache/compiler/ir/nodes.def"
#undef NODE
};

std::string_view symbol_of(Condition condition) {
  switch (condition) {
    case Condition::Equal: return "==";
    case Condition::NotEqual: return "!=";
    case Condition::Less: return "<";
    case Condition::GreaterOrEqual: return ">=";
    case Condition::Greater: return ">";
    case Condition::LessOrEqual: return "<=";
    case Condition::Below: return "<u";
    case Condition::AboveOrEqual: return ">=u";
  }
  __builtin_unreachable();
}

std::string name_of(const Node* node) {
  if (node == nullptr) return "_";
  if (node->is(Kind::Virtual)) return format("o{}", node->value);
  if (!node->is_constant()) return format("v{}", node->id);
  switch (node->type) {
    case Type::Float: return format("{}f", from_slot<float>(node->value));
    case Type::Double: return format("{}d", from_slot<double>(node->value));
    case Type::Long: return format("{}L", node->value);
    case Type::Reference:
      return node->value == 0 ? "null" : format("<{}>", node->facts.klass->external_name());
    default: return format("{}", node->value);
  }
}

std::string names_of(std::span<Node* const> nodes) {
  std::string text;
  for (const Node* node : nodes) text += (text.empty() ? "" : ", ") + name_of(node);
  return text;
}

std::string operands_of(const Node& node) {
  if (node.is(Kind::If) || node.is(Kind::Guard) || node.is(Kind::Select)) {
    return format("{} {} {}", name_of(node.inputs[0]), symbol_of(node.condition),
                  names_of(node.inputs.subspan(1)));
  }
  if (node.is_memory_access()) {
    const std::string index = node.inputs[1]->is_constant(0)
                                  ? ""
                                  : format(" + {} * {}", name_of(node.inputs[1]), 1 << node.scale);
    return format("{} [{}{} + {}] {}", info(node.storage).keyword, name_of(node.inputs[0]), index,
                  node.offset, names_of(node.inputs.subspan(2)));
  }
  std::string text = names_of(node.inputs);
  if (node.is(Kind::Parameter) || node.is(Kind::VectorResult))
    text += format("{}", node.argument_slot);
  if (node.is(Kind::Tick)) text += format("{}", node.ticks);
  if (node.is(Kind::Convert)) text += format(" to {}", info(node.storage).keyword);
  if (node.klass != nullptr) text += format(" {}", node.klass->external_name());
  if (node.method != nullptr) text += format(" {}", node.method->qualified_name());
  return text;
}

std::string removed_objects_of(const State& state) {
  std::string text;
  for (const VirtualObject& object : state.objects) {
    text += format(" {} = {}{{{}}}", name_of(object.name), object.shape->klass->external_name(),
                   names_of(object.fields));
    if (object.existing != nullptr) text += " or " + name_of(object.existing);
  }
  for (const ElidedLock& lock : state.locks) text += " locked " + name_of(lock.object);
  return text;
}

std::string edges_of(const Vector<Block*>& blocks) {
  std::string text;
  for (const Block* block : blocks) text += format(" B{}", block->id);
  return text;
}

}  // namespace

std::string_view name_of(Kind kind) { return kind_names[static_cast<size_t>(kind)]; }

std::string describe(const Node& node) {
  std::string text =
      node.type == Type::Void ? "" : format("v{}:{} = ", node.id, info(node.type).letter);
  text += format("{} {}", name_of(node.kind), operands_of(node));
  if (node.has(Check) || node.is(Kind::Trap)) text += format(" ({})", cortado::name_of(node.bet));
  return text;
}

std::string describe(const Graph& graph) {
  std::string text;
  for (const Block* block : graph.blocks) {
    text += format("B{}:  from{}; frequency {:.3g}{}\n", block->id,
                   block->predecessors.empty() ? " entry" : edges_of(block->predecessors),
                   block->frequency, block->is_cold ? ", cold" : "");
    for (const Node* phi : block->phis) text += format("    {}\n", describe(*phi));
    for (const Node* node : block->nodes) {
      std::string line = describe(*node);
      if (node == block->last() && !block->successors.empty())
        line += " ->" + edges_of(block->successors);
      if (const State* state = node->state) {
        line = format("{:<60} {} @{} [{}]{}", line, state->method->name->view(), state->bci,
                      names_of(state->slots), removed_objects_of(*state));
      }
      text += format("    {}\n", line);
    }
  }
  return text;
}

}  // namespace cortado::ir
