// Finds the largest value that each int can have, and drops the masks and checks that this makes
// needless. Code that scans text is full of them:
//
//   before                             after
//   Guard i >= 0
//   Guard i < length                   RangeCheck i, length       one unsigned comparison
//   v1 = Load byte [text + i]          v1 = Load byte [text + i]
//   v2 = And v1, 255                   v2 = And v1, 255           so it is at most 255
//   v3 = Convert v2 to char
//   v4 = RangeCheck v3, 256
//   v5 = Load [table + v4]             v5 = Load [table + v2]
#include <algorithm>
#include <bit>
#include <utility>

#include "codecache/compiler/compilation.hpp"

namespace cortado::ir {
namespace {

// Values are taken as unsigned, so this is the bound of one that may be negative.
constexpr uint32_t unknown = UINT32_MAX;

class ValueRanges {
 public:
  explicit ValueRanges(Graph& graph) : graph_(graph), largest_(graph.node_count(), unknown) {}

  // In reverse postorder, only what a back edge brings is still unknown.
  void visit(Block& block) {
    for (const Node* phi : block.phis) {
      if (phi->is(Kind::Phi)) largest_[phi->id] = largest_of(phi->inputs);
    }
    Node* sign_test = nullptr;   // a `Guard i >= 0`, on which nothing has relied so far
    Node* upper_test = nullptr;  // the latest `Guard i < length`
    for (Node* node : block.nodes) {
      if (node->type == Type::Int) largest_[node->id] = bound_of(*node);
      node->replacement = simpler_than(node);
      if (node->replacement != nullptr) continue;
      if (upper_test != nullptr && node->is(Kind::RangeCheck) &&
          std::ranges::equal(upper_test->inputs, node->inputs, {}, original, original)) {
        // A negative index now fails there already, and the interpreter goes on to throw.
        largest_[upper_test->id] = largest_[node->id];
        node->replacement = make_range_check(std::exchange(upper_test, nullptr));
        continue;
      }
      if (sign_test != nullptr && completes_range_check(*sign_test, *node)) {
        // Nothing has happened in between, so the interpreter can start again from the first.
        make_range_check(node);
        node->bet = sign_test->bet;
        node->state = sign_test->state;
        sign_test->replacement = node;
      }
      if (node->is(Kind::Guard) && node->condition == Condition::Less) upper_test = node;
      if (is_sign_test(*node)) {
        sign_test = node;
      } else if (!node->has(Pure) && !node->is(Kind::NonZero) && !node->is(Kind::Refine) &&
                 !(node->is(Kind::Load) && node->memory == Memory::Immutable)) {
        sign_test = nullptr;
      }
    }
  }

 private:
  static Node* make_range_check(Node* guard) {
    guard->kind = Kind::RangeCheck;
    guard->type = Type::Int;
    guard->condition = Condition::Equal;
    return guard;
  }

  uint32_t largest(Node* value) const {
    value = current(value);
    if (value->type != Type::Int) return unknown;
    return value->is_constant() ? static_cast<uint32_t>(value->value) : largest_[value->id];
  }

  uint32_t largest_of(std::span<Node* const> values) const {
    uint32_t result = 0;
    for (Node* value : values) result = std::max(result, largest(value));
    return result;
  }

  uint32_t bound_of(const Node& node) const {
    const uint32_t first = node.inputs.empty() ? unknown : largest(node.inputs[0]);
    switch (node.kind) {
      case Kind::Refine:
      case Kind::NonZero: return first;
      case Kind::RangeCheck: return std::min(first, largest(node.inputs[1]) - 1);
      case Kind::And: return std::min(first, largest(node.inputs[1]));
      case Kind::Select: return largest_of(node.inputs.subspan(2));
      case Kind::Shr:
        if (first > INT32_MAX) return unknown;
        [[fallthrough]];
      case Kind::Ushr:
        return node.inputs[1]->is_constant() ? first >> (node.inputs[1]->value & 31) : first;
      case Kind::Load:
        if (node.memory == Memory::Immutable && node.inputs[0]->type == Type::Reference &&
            node.offset == object_offsets::array_length)
          return INT32_MAX;
        return node.storage == BasicType::Char ? UINT16_MAX : unknown;
      case Kind::Convert:
        return node.storage == BasicType::Char ? std::min<uint32_t>(first, UINT16_MAX) : unknown;
      default: return unknown;
    }
  }

  // Null if the node has to stay.
  Node* simpler_than(Node* node) const {
    if (node->inputs.empty() || node->inputs[0]->type != Type::Int) return nullptr;
    Node* x = node->inputs[0];
    const Node* constant = current(node->inputs.back());
    if (node->is(Kind::Convert))
      return node->storage == BasicType::Char && largest(x) <= UINT16_MAX ? x : nullptr;
    if (!constant->is_constant() || constant->value < 0) return nullptr;
    switch (node->kind) {
      case Kind::Ushr: return largest(node) == 0 ? graph_.int_constant(0) : nullptr;
      case Kind::And:
        return std::has_single_bit<uint64_t>(constant->value + 1) && largest(x) <= constant->value
                   ? x
                   : nullptr;
      case Kind::RangeCheck: return largest(x) < constant->value ? x : nullptr;
      case Kind::Guard:
        return always_holds(node->condition, largest(x), constant->value) ? x : nullptr;
      default: return nullptr;
    }
  }

  static bool always_holds(Condition condition, int64_t largest, int64_t constant) {
    switch (condition) {
      case Condition::Equal: return largest == 0 && constant == 0;
      case Condition::Less: return largest < constant;
      case Condition::LessOrEqual: return largest <= constant;
      case Condition::GreaterOrEqual: return largest <= INT32_MAX && constant == 0;
      default: return false;
    }
  }

  static bool is_sign_test(const Node& node) {
    return node.is(Kind::Guard) && node.condition == Condition::GreaterOrEqual &&
           node.inputs[0]->type == Type::Int && node.inputs[1]->is_constant(0);
  }

  bool completes_range_check(const Node& sign_test, const Node& node) const {
    return node.is(Kind::Guard) && node.condition == Condition::Less &&
           node.inputs[0] == sign_test.inputs[0] && largest(node.inputs[1]) <= INT32_MAX;
  }

  Graph& graph_;
  Vector<uint32_t> largest_;  // by node id
};

}  // namespace

void use_value_ranges(Graph& graph) {
  ValueRanges ranges(graph);
  for (Block* block : graph.blocks) ranges.visit(*block);
  graph.apply_replacements();
}

}  // namespace cortado::ir
