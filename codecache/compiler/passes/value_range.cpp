#include "codecache/compiler/passes/value_range.hpp"

#include <algorithm>
#include <bit>

namespace cortado::ir {
namespace {

// If a result may wrap around, it may be anything.
ValueRange spanning(std::initializer_list<int64_t> values) {
  const ValueRange range{std::min(values), std::max(values)};
  return range.fits_signed(32) ? range : ValueRange();
}

ValueRange range_of_type(BasicType type) {
  if (type == BasicType::Byte) return {INT8_MIN, INT8_MAX};
  if (type == BasicType::Short) return {INT16_MIN, INT16_MAX};
  return type == BasicType::Char ? ValueRange{0, UINT16_MAX} : ValueRange();
}

// The result has no more bits than the longer input.
ValueRange range_of_bitwise(ValueRange a, ValueRange b) {
  const auto longest = static_cast<uint64_t>(std::max({a.high, b.high, ~a.low, ~b.low}));
  const int64_t limit = int64_t{1} << std::bit_width(longest);
  return {a.low >= 0 && b.low >= 0 ? 0 : -limit, limit - 1};
}

}  // namespace

ValueRange range_of(Node* value, int depth) {
  value = original(value);
  if (value->is_constant()) return {value->value, value->value};
  if (value->is(Kind::Load) || value->is(Kind::Convert)) return range_of_type(value->storage);
  const bool chooses = value->is(Kind::Select) || value->is(Kind::Phi);
  if (depth == 0 || (value->inputs.size() != 2 && !value->is(Kind::Select))) return {};
  if (!chooses && (!value->has(Folds) || value->is(Kind::Compare))) return {};
  const ValueRange a = range_of(value->inputs.last(2)[0], depth - 1);
  const ValueRange b = range_of(value->inputs.last(2)[1], depth - 1);
  if (chooses) return spanning({a.low, a.high, b.low, b.high});
  const bool is_fixed = b.low == b.high;
  const int distance = static_cast<int>(b.low & 31);
  switch (value->kind) {
    case Kind::Add: return spanning({a.low + b.low, a.high + b.high});
    case Kind::Sub: return spanning({a.low - b.high, a.high - b.low});
    case Kind::Mul:
      return spanning({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case Kind::And:
      if (a.low >= 0 || b.low >= 0) return {0, b.low >= 0 ? b.high : a.high};
      [[fallthrough]];
    case Kind::Or:
    case Kind::Xor: return range_of_bitwise(a, b);
    case Kind::Shl:
      return is_fixed ? spanning({a.low << distance, a.high << distance}) : ValueRange();
    case Kind::Ushr:
      if (a.low < 0) return {};
      [[fallthrough]];
    case Kind::Shr:
      return is_fixed ? spanning({a.low >> distance, a.high >> distance})
                      : spanning({a.low, a.high, 0});
    default: return {};
  }
}

}  // namespace cortado::ir
