// Replaces multiplication and division by a constant with cheaper operations.
//
//   before                             after
//   v1 = Mul x, 8                      v1 = Shl x, 3
//
//   v2 = Div x, 10                     v3 = Shr x, 31          -1 if x is negative, or else 0
//                                      v4 = Mul (long) x, 3435973837      2^35 / 10, rounded up
//                                      v5 = Shr v4, 35
//                                      v2 = Sub (int) v5, v3
//
// A division takes ten times as long as a multiplication. So x / d becomes x * (2^k / d) >> k, for
// a k large enough that rounding the factor never shows (Granlund and Montgomery, 1994).
#include <bit>
#include <cmath>
#include <utility>

#include "codecache/compiler/compilation.hpp"
#include "codecache/compiler/ir/builder.hpp"

namespace cortado::ir {
namespace {

// `divisor` is at least 2. A shift rounds down, so a negative x needs a correction towards zero.
Node* quotient(Builder& build, Node* x, uint64_t divisor) {
  const int bits = x->type == Type::Int ? 32 : 64;
  const int log = static_cast<int>(std::bit_width(divisor - 1));
  Node* sign = build.compute(Kind::Shr, x, bits - 1);
  if (std::has_single_bit(divisor)) {
    return build.compute(
        Kind::Shr, build.compute(Kind::Add, x, build.compute(Kind::Ushr, sign, bits - log)), log);
  }
  __extension__ using Wide = unsigned __int128;
  Node* factor =
      build.graph.long_constant(static_cast<int64_t>((Wide{1} << (bits - 1 + log)) / divisor + 1));
  if (x->type == Type::Int) {
    Node* product = build.compute(Kind::Mul, build.convert(x, Type::Long), factor);
    return build.compute(
        Kind::Sub, build.convert(build.compute(Kind::Shr, product, bits - 1 + log), Type::Int),
        sign);
  }
  // The factor has 64 bits and so reads as negative; adding x makes up for that.
  Node* high = build.compute(Kind::Add, build.compute(Kind::MulHigh, x, factor), x);
  return build.compute(Kind::Sub, build.compute(Kind::Shr, high, log - 1), sign);
}

Node* product(Builder& build, Node* x, Node* factor) {
  const bool is_power_of_two =
      factor->value > 0 && std::has_single_bit(static_cast<uint64_t>(factor->value));
  return is_power_of_two
             ? build.compute(Kind::Shl, x, std::countr_zero(static_cast<uint64_t>(factor->value)))
             : build.compute(Kind::Mul, x, factor);
}

// Only the reciprocal of a power of two is exact, so that multiplying by it gives the same bits.
template <typename T>
Node* floating_quotient(Builder& build, Node* x, const Node& constant) {
  const T divisor = from_slot<T>(static_cast<Slot>(constant.value));
  int exponent = 0;
  if (std::abs(std::frexp(divisor, &exponent)) != T{0.5} || !std::isnormal(1 / divisor))
    return nullptr;
  return build.compute(Kind::Mul, x, build.graph.constant(x->type, to_slot(1 / divisor)));
}

// Null to keep the node.
Node* reduced(Builder& build, const Node& node) {
  const bool is_costly = node.is(Kind::Mul) || node.is(Kind::Div) || node.is(Kind::Rem);
  if (!is_costly || !node.inputs[1]->is_constant()) return nullptr;
  Node* x = node.inputs[0];
  Node* constant = node.inputs[1];
  if (is_floating(node.type)) {
    if (!node.is(Kind::Div)) return nullptr;
    return node.type == Type::Float ? floating_quotient<float>(build, x, *constant)
                                    : floating_quotient<double>(build, x, *constant);
  }
  if (node.is(Kind::Mul)) return product(build, x, constant);
  if (constant->value < 2) return nullptr;
  Node* divided = quotient(build, x, constant->value);
  return node.is(Kind::Div) ? divided
                            : build.compute(Kind::Sub, x, product(build, divided, constant));
}

}  // namespace

void reduce_strength(Graph& graph) {
  for (Block* block : graph.blocks) {
    Builder build(graph, block);
    // The block is filled anew, so that the builder puts the new nodes just before the old one.
    for (Node* node : std::exchange(block->nodes, {})) {
      build.origin = node->origin;
      node->replacement = reduced(build, *node);
      block->nodes.push_back(node);
    }
  }
  graph.apply_replacements();
}

}  // namespace cortado::ir
