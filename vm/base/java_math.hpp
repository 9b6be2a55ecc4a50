// Java's arithmetic, where it differs from C++'s. Integers wrap instead of overflowing, shift
// distances are masked, and conversions to integers saturate. Every tier computes with these.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace cortado::java {

// The type in which wrapping is defined.
template <typename T>
using Wrapping = typename std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>,
                                             std::type_identity<T>>::type;

template <typename T>
T add(T a, T b) {
  return static_cast<T>(Wrapping<T>(a) + Wrapping<T>(b));
}

template <typename T>
T subtract(T a, T b) {
  return static_cast<T>(Wrapping<T>(a) - Wrapping<T>(b));
}

template <typename T>
T multiply(T a, T b) {
  return static_cast<T>(Wrapping<T>(a) * Wrapping<T>(b));
}

template <typename T>
T negate(T a) {
  return static_cast<T>(-Wrapping<T>(a));
}

// An integer divisor is not 0. The processor would trap on MIN_VALUE / -1.
template <typename T>
T divide(T a, T b) {
  return std::is_integral_v<T> && b == -1 ? negate(a) : a / b;
}

template <typename T>
T remainder(T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    return b == -1 ? 0 : a % b;
  } else {
    return std::fmod(a, b);
  }
}

template <typename T>
T bit_and(T a, T b) {
  return a & b;
}

template <typename T>
T bit_or(T a, T b) {
  return a | b;
}

template <typename T>
T bit_xor(T a, T b) {
  return a ^ b;
}

template <typename T>
inline constexpr int32_t shift_mask = sizeof(T) * 8 - 1;

template <typename T>
T shift_left(T a, int32_t distance) {
  return static_cast<T>(Wrapping<T>(a) << (distance & shift_mask<T>));
}

template <typename T>
T shift_right(T a, int32_t distance) {
  return a >> (distance & shift_mask<T>);
}

template <typename T>
T shift_right_unsigned(T a, int32_t distance) {
  return static_cast<T>(Wrapping<T>(a) >> (distance & shift_mask<T>));
}

// -1, 0 or 1; `Unordered` if either is NaN.
template <typename T, int32_t Unordered = -1>
int32_t compare(T a, T b) {
  if (a == b) return 0;
  if (Unordered < 0) return a > b ? 1 : -1;
  return a < b ? -1 : 1;
}

template <typename From, typename To>
To convert(From value) {
  if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
    using Limits = std::numeric_limits<To>;
    if (std::isnan(value)) return 0;
    if (value >= static_cast<From>(Limits::max())) return Limits::max();
    if (value <= static_cast<From>(Limits::min())) return Limits::min();
  }
  return static_cast<To>(value);
}

}  // namespace cortado::java
