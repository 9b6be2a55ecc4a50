#include "codecache/compiler/ir/folding.hpp"

#include <algorithm>

#include "vm/base/java_math.hpp"

namespace cortado::ir {
namespace {

template <typename T>
T value_of(const Node* constant) {
  return from_slot<T>(static_cast<Slot>(constant->value));
}

// Calls `action` with a zero of the C++ type for an Int, a Long, a Float or a Double.
template <typename Action>
auto with_number_type(Type type, Action action) {
  if (type == Type::Int) return action(int32_t{});
  if (type == Type::Long) return action(int64_t{});
  return type == Type::Float ? action(float{}) : action(double{});
}

template <typename T>
std::optional<Slot> evaluate_integer(Kind kind, T a, T b) {
  switch (kind) {
    case Kind::Rem: return to_slot(java::remainder(a, b));
    case Kind::And: return to_slot(java::bit_and(a, b));
    case Kind::Or: return to_slot(java::bit_or(a, b));
    case Kind::Xor: return to_slot(java::bit_xor(a, b));
    case Kind::Shl: return to_slot(java::shift_left(a, static_cast<int32_t>(b)));
    case Kind::Shr: return to_slot(java::shift_right(a, static_cast<int32_t>(b)));
    case Kind::Ushr: return to_slot(java::shift_right_unsigned(a, static_cast<int32_t>(b)));
    default: return std::nullopt;
  }
}

template <typename T>
Slot convert_to(BasicType target, T a) {
  return with_primitive_type(target,
                             [&]<typename To>(To) { return to_slot(java::convert<T, To>(a)); });
}

// All inputs are constants, the first of type T.
template <typename T>
std::optional<Slot> evaluate(const Node& node) {
  const T a = value_of<T>(node.inputs.front());
  const T b = value_of<T>(node.inputs.back());
  if (std::is_integral_v<T> && b == 0 && (node.is(Kind::Div) || node.is(Kind::Rem)))
    return std::nullopt;
  switch (node.kind) {
    case Kind::Add: return to_slot(java::add(a, b));
    case Kind::Sub: return to_slot(java::subtract(a, b));
    case Kind::Mul: return to_slot(java::multiply(a, b));
    case Kind::Div: return to_slot(java::divide(a, b));
    case Kind::Neg: return to_slot(java::negate(a));
    case Kind::Convert: return convert_to(node.storage, a);
    case Kind::Bitcast: return to_slot(a);
    case Kind::Compare:
      return to_slot(node.result_for_nan < 0 ? java::compare<T, -1>(a, b)
                                             : java::compare<T, 1>(a, b));
    default:
      if constexpr (std::is_integral_v<T>) return evaluate_integer(node.kind, a, b);
      return std::nullopt;
  }
}

bool is_boolean(const Node* node, int depth = 0) {
  if (node->is(Kind::Phi)) {
    // A loop's Phi may not have all its inputs yet.
    return depth < 3 && node->block->loop_entry_state == nullptr &&
           std::ranges::all_of(node->inputs,
                               [&](const Node* input) { return is_boolean(input, depth + 1); });
  }
  if (node->is(Kind::Select))
    return is_boolean(node->inputs[2], depth) && is_boolean(node->inputs[3], depth);
  return node->is_constant(0) || node->is_constant(1) || node->is(Kind::InstanceOf) ||
         node->is(Kind::BytesEqual) ||
         (node->storage == BasicType::Boolean && node->memory != Memory::Unknown);
}

// For an integer operation whose second input is a constant.
Node* fold_identity(Graph& graph, Node* node) {
  Node* x = node->inputs[0];
  Node* constant = node->inputs[1];
  switch (node->kind) {
    case Kind::Sub:
      node->kind = Kind::Add;
      node->inputs[1] = graph.constant(
          node->type, node->type == Type::Int ? to_slot(java::negate(value_of<int32_t>(constant)))
                                              : to_slot(java::negate(constant->value)));
      [[fallthrough]];
    case Kind::Add:
    case Kind::Or:
    case Kind::Xor:
    case Kind::Shl:
    case Kind::Shr:
    case Kind::Ushr: return constant->value == 0 ? x : node;
    case Kind::Mul:
      if (constant->value == 0) return constant;
      [[fallthrough]];
    case Kind::Div: return constant->value == 1 ? x : node;
    case Kind::And:
      if (constant->value == 0) return constant;
      return constant->value == -1 || (constant->value == 1 && is_boolean(x)) ? x : node;
    default: return node;
  }
}

Node* fold_conversion(Node* node) {
  Node* x = node->inputs[0];
  const bool is_narrowed_already =
      (x->is(Kind::Load) || x->is(Kind::Convert)) && x->storage == node->storage;
  if (is_narrowed_already) return x;
  const bool undoes_widening = node->storage == Type::Int && x->is(Kind::Convert) &&
                               x->type == Type::Long && x->inputs[0]->type == Type::Int;
  return undoes_widening ? x->inputs[0] : node;
}

Node* fold_arithmetic(Graph& graph, Node* node) {
  if (node->has(Commutative) && node->inputs[0]->is_constant())
    std::swap(node->inputs[0], node->inputs[1]);
  if (std::ranges::all_of(node->inputs, [](const Node* input) { return input->is_constant(); })) {
    const auto result =
        with_number_type(node->inputs[0]->type, [&]<typename T>(T) { return evaluate<T>(*node); });
    if (result) return graph.constant(node->type, *result);
  }
  if (node->is(Kind::Convert)) return fold_conversion(node);
  const bool has_constant_operand = node->inputs.size() == 2 && node->inputs[1]->is_constant();
  return has_constant_operand && !is_floating(node->type) ? fold_identity(graph, node) : node;
}

// Whether an object with these facts, if it is not null, is an instance of `klass`.
std::optional<bool> is_instance(const Facts& facts, const Klass* klass) {
  if (klass->super == nullptr) return true;
  if (facts.klass == nullptr) return std::nullopt;
  if (facts.klass->is_subtype_of(klass)) return true;
  return facts.is_exact ? std::optional(false) : std::nullopt;
}

Node* fold_instance_of(Graph& graph, Node* node) {
  const Node* object = node->inputs[0];
  const std::optional<bool> outcome =
      object->is_constant(0) ? false : is_instance(object->facts, node->klass);
  if (!outcome || (*outcome && !object->facts.is_non_null)) return node;
  return graph.int_constant(*outcome ? 1 : 0);
}

Node* fold_cast(Node* node) {
  Node* object = node->inputs[0];
  const Facts& facts = object->facts;
  const bool passes = node->is_exact ? facts.is_exact && facts.klass == node->klass
                                     : is_instance(facts, node->klass) == true;
  node->facts.is_non_null |= facts.is_non_null;
  return passes || object->is_constant(0) ? object : node;
}

Node* fold_store_check(Node* node) {
  Node* object = node->inputs[0];
  const Facts& array = node->inputs[1]->facts;
  const bool fits = array.is_exact && array.klass->is_array() &&
                    is_instance(object->facts, array.klass->element) == true;
  return fits || object->is_constant(0) || is_element_of(object, node->inputs[1]) ? object : node;
}

Node* read_constant(Graph& graph, Node* load, const Node* base) {
  const Object* object = base->object();
  const int64_t index = load->inputs[1]->value;
  const bool is_element = object->klass()->is_array() && load->memory != Memory::Immutable;
  if (is_element && (index < 0 || index >= object->as_array()->length())) return load;
  const Memory memory = is_element && base->facts.stable_rank > 0 ? Memory::Stable : load->memory;
  if (memory == Memory::Plain) return load;
  const Slot bits = object->get(load->offset + (index << load->scale), load->storage);
  if (memory == Memory::Stable && bits == 0) return load;
  Node* constant = graph.constant(load->type, bits);
  if (load->type == Type::Reference && bits != 0) {
    constant->facts.stable_rank =
        std::max<int>(constant->facts.stable_rank,
                      is_element ? base->facts.stable_rank - 1 : load->facts.stable_rank);
  }
  return constant;
}

// Null unless it is known. A box has only the one field.
Node* content_of_box(const Node* object) {
  while (!object->is_box && (object->has(Check) || object->is(Kind::Refine)))
    object = current(object->inputs[0]);
  return object->is_box ? current(object->inputs[1]) : nullptr;
}

Node* fold_load(Graph& graph, Node* node) {
  const Node* base = node->inputs[0];
  if (base->type != Type::Reference || node->memory == Memory::Unknown) return node;
  if (Node* content = content_of_box(base);
      content != nullptr && node->memory != Memory::Immutable && node->storage == content->type)
    return content;
  if (node->memory == Memory::Immutable) {
    if (node->offset == object_offsets::klass && base->facts.is_exact) {
      return graph.int_constant(operand(base->facts.klass));
    }
    if (node->offset == object_offsets::array_length && base->is(Kind::NewArray))
      return base->inputs[0];
  }
  const bool has_known_address =
      base->is_constant() && base->root() != nullptr && node->inputs[1]->is_constant();
  return has_known_address ? read_constant(graph, node, base) : node;
}

bool holds(Condition condition, int64_t left, int64_t right) {
  switch (condition) {
    case Condition::Equal: return left == right;
    case Condition::NotEqual: return left != right;
    case Condition::Less: return left < right;
    case Condition::GreaterOrEqual: return left >= right;
    case Condition::Greater: return left > right;
    case Condition::LessOrEqual: return left <= right;
    case Condition::Below: return static_cast<uint64_t>(left) < static_cast<uint64_t>(right);
    case Condition::AboveOrEqual:
      return static_cast<uint64_t>(left) >= static_cast<uint64_t>(right);
  }
  __builtin_unreachable();
}

// Brings an If, a Guard or a Select into its simplest form.
void normalize_test(Node* test) {
  // Compare(a, b) < 0 becomes a < b, which must treat NaN as the Compare did.
  Node* compared = test->inputs[0];
  if (compared->is(Kind::Compare) && test->inputs[1]->is_constant(0) && !test->is(Kind::Select)) {
    test->holds_for_nan = holds(test->condition, compared->result_for_nan, 0);
    std::ranges::copy(compared->inputs, test->inputs.begin());
  }
  // (a < b ? 1 : 0) != 0 becomes a < b.
  const bool is_truth = compared->is(Kind::Select) && compared->inputs[2]->is_constant(1) &&
                        compared->inputs[3]->is_constant(0);
  const bool tests_equality =
      test->condition == Condition::Equal || test->condition == Condition::NotEqual;
  if (is_truth && test->inputs[1]->is_constant(0) && tests_equality) {
    test->condition = test->condition == Condition::NotEqual ? compared->condition
                                                             : opposite(compared->condition);
    std::ranges::copy(compared->inputs.first(2), test->inputs.begin());
  }
  // 5 < a becomes a > 5: an instruction can hold a constant only as its second operand.
  const bool is_unsigned =
      test->condition == Condition::Below || test->condition == Condition::AboveOrEqual;
  if (test->inputs[0]->is_constant() && !is_unsigned) {
    std::swap(test->inputs[0], test->inputs[1]);
    test->condition = mirrored(test->condition);
  }
}

}  // namespace

bool is_element_of(Node* object, Node* array) {
  const Node* load = original(object);
  return load->is(Kind::Load) && load->location == &info(Type::Reference) &&
         original(load->inputs[0]) == original(array);
}

Node* non_null_by_branch(const Block& block) {
  if (block.predecessors.size() != 1) return nullptr;
  const Node* test = block.predecessors[0]->last();
  if (!test->is(Kind::If) || test->inputs[0]->type != Type::Reference ||
      !test->inputs[1]->is_constant(0))
    return nullptr;
  const bool holds = test->block->successors[0] == &block;
  return holds == (test->condition == Condition::NotEqual) ? original(test->inputs[0]) : nullptr;
}

std::optional<bool> decide(const Node& test) {
  const Node* a = test.inputs[0];
  const Node* b = test.inputs[1];
  if (is_floating(a->type)) return std::nullopt;
  if (a->is_constant() && b->is_constant()) return holds(test.condition, a->value, b->value);
  // In these two cases the values are unknown, but any that stand in the same relation will do.
  if (a->facts.is_non_null && b->is_constant(0)) return holds(test.condition, 1, 0);
  if (a == b) return holds(test.condition, 0, 0);
  return std::nullopt;
}

Node* fold(Graph& graph, Node* node) {
  switch (node->kind) {
    case Kind::If: normalize_test(node); return node;
    case Kind::Guard: normalize_test(node); return decide(*node) == true ? node->inputs[0] : node;
    case Kind::Select: {
      normalize_test(node);
      const std::optional<bool> outcome = decide(*node);
      return outcome ? node->inputs[*outcome ? 2 : 3] : node;
    }
    case Kind::NonZero: {
      Node* x = node->inputs[0];
      if (x->facts.is_non_null || (x->is_constant() && x->value != 0)) return x;
      node->facts = {x->facts.klass, x->facts.is_exact, x->type == Type::Reference};
      return node;
    }
    case Kind::RangeCheck:
      return decide({.condition = Condition::Below, .inputs = node->inputs}) == true
                 ? node->inputs[0]
                 : node;
    case Kind::Cast: return fold_cast(node);
    case Kind::StoreCheck: return fold_store_check(node);
    case Kind::InstanceOf: return fold_instance_of(graph, node);
    case Kind::Load: return fold_load(graph, node);
    default: return node->has(Folds) ? fold_arithmetic(graph, node) : node;
  }
}

}  // namespace cortado::ir
