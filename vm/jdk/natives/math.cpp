// Floating-point builtins.
//
// Math's methods are written as calls of StrictMath, but may be faster and more accurate. HotSpot
// replaces these ones, even in its interpreter, with code that nearly always rounds correctly. So
// does the C library, which therefore prints the same digits as `java` more often than StrictMath.
#include <bit>
#include <cmath>
#include <limits>

#include "vm/jdk/builtins.hpp"

namespace cortado {
namespace {

// Picks the overload for doubles.
template <double (*Function)(double)>
constexpr BuiltinMethod unary(std::string_view name) {
  return builtin<Function>(name, "(D)D");
}

double square_root(double value) { return std::sqrt(value); }

// The C library's log10 for doubles is off by one bit about as often as StrictMath's.
double decimal_log(double value) {
  return static_cast<double>(std::log10(static_cast<long double>(value)));
}

double power(double base, double exponent) {
  if (exponent == 2) return base * base;  // as HotSpot does, and by far the commonest
  // C makes these 1.
  if (std::abs(base) == 1 && !std::isfinite(exponent)) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return std::pow(base, exponent);
}

// Written in Java, it takes BigDecimals.
template <typename T>
T fused_multiply_add(T a, T b, T c) {
  return std::fma(a, b, c);
}

template <typename To, typename From>
To same_bits(From value) {
  return std::bit_cast<To>(value);
}

const BuiltinTable math_builtins{"java/lang/Math",
                                 {
                                     unary<square_root>("sqrt"),
                                     unary<::sin>("sin"),
                                     unary<::cos>("cos"),
                                     unary<::tan>("tan"),
                                     unary<::log>("log"),
                                     unary<decimal_log>("log10"),
                                     unary<::exp>("exp"),
                                     builtin<power>("pow", "(DD)D"),
                                     builtin<fused_multiply_add<double>>("fma", "(DDD)D"),
                                     builtin<fused_multiply_add<float>>("fma", "(FFF)F"),
                                 }};

// A square root has only one correct result.
const BuiltinTable strict_math_builtins{"java/lang/StrictMath", {unary<square_root>("sqrt")}};

const BuiltinTable float_builtins{
    "java/lang/Float",
    {
        builtin<same_bits<int32_t, float>>("floatToRawIntBits", "(F)I"),
        builtin<same_bits<float, int32_t>>("intBitsToFloat", "(I)F"),
    }};

const BuiltinTable double_builtins{
    "java/lang/Double",
    {
        builtin<same_bits<int64_t, double>>("doubleToRawLongBits", "(D)J"),
        builtin<same_bits<double, int64_t>>("longBitsToDouble", "(J)D"),
    }};

}  // namespace
}  // namespace cortado
