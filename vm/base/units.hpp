// Sizes, times and alignment.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cortado {

inline constexpr size_t kilobyte = 1024;
inline constexpr size_t megabyte = 1024 * kilobyte;
inline constexpr size_t gigabyte = 1024 * megabyte;
inline constexpr size_t page_size = 4 * kilobyte;

inline constexpr int64_t nanos_per_milli = 1'000'000;
inline constexpr int64_t nanos_per_second = 1'000'000'000;

// `alignment` is a power of two.
constexpr size_t align_down(size_t value, size_t alignment) { return value & ~(alignment - 1); }
constexpr size_t align_up(size_t value, size_t alignment) {
  return align_down(value + alignment - 1, alignment);
}

}  // namespace cortado
