// Floating-point builtins.
//
// Math's methods are written as calls of StrictMath, but may be faster and more accurate. HotSpot
// replaces these ones, even in its interpreter, with code that nearly always rounds correctly. So
// does the C library, which therefore prints the same digits as `java` more often than StrictMath.
//
// Math promises an error below one unit in the last place (ulp) for every input. The C library
// promises nothing, so the functions here take over where it falls short.
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include "vm/runtime/library/builtins.hpp"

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

// The first step is to subtract a multiple of pi/2. If the angle is very near one, most of its bits
// cancel, and for doubles the C library may keep too few. A result near 0, or a huge tangent, shows
// that this has happened. The version for long doubles keeps as many bits as it takes.
template <double (*Quick)(double), long double (*Careful)(long double)>
double of_angle(double angle) {
  const double result = Quick(angle);
  const bool has_cancelled =
      std::abs(angle) > 1 && (std::abs(result) < 0x1p-20 || std::abs(result) > 0x1p20);
  return has_cancelled ? static_cast<double>(Careful(angle)) : result;
}

// A power such as 10^23 lies exactly halfway between two doubles, and no approximation can tell
// which way to round it. It has few bits, so it can be worked out in integers: 10^23 = 5^23 * 2^23.
std::optional<double> power_with_few_bits(double base, double exponent) {
  constexpr int fraction_bits = std::numeric_limits<double>::digits - 1;
  constexpr int highest_exponent = 40;  // 3^41 has more than 64 bits
  if (!(exponent >= 3 && exponent <= highest_exponent) || !std::isnormal(base)) return std::nullopt;
  const int times = static_cast<int>(exponent);
  constexpr uint64_t leading_one = uint64_t{1} << fraction_bits;
  const uint64_t significand = std::bit_cast<uint64_t>(base) % leading_one + leading_one;
  const int zeros = std::countr_zero(significand);
  const uint64_t odd = significand >> zeros;
  if (times != exponent || odd == 1) return std::nullopt;
  uint64_t product = 1;
  for (int i = 0; i < times; i++) {
    if (__builtin_mul_overflow(product, odd, &product)) return std::nullopt;
  }
  const int scale = std::ilogb(base) - fraction_bits + zeros;
  const double size = std::ldexp(static_cast<double>(product), scale * times);
  return base < 0 && times % 2 == 1 ? -size : size;
}

double power(double base, double exponent) {
  if (exponent == 2) return base * base;  // as HotSpot does, and by far the commonest
  if (exponent == 0.5 && base > 0) return std::sqrt(base);  // which always rounds correctly
  if (exponent == 0) return 1;                              // C makes an exception for some NaNs
  if (const std::optional<double> exact = power_with_few_bits(base, exponent)) return *exact;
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
                                     unary<of_angle<::sin, ::sinl>>("sin"),
                                     unary<of_angle<::cos, ::cosl>>("cos"),
                                     unary<of_angle<::tan, ::tanl>>("tan"),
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
