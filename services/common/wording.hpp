// Small pieces of sentences.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "vm/base/format.hpp"
#include "vm/base/units.hpp"

namespace cortado {

// "1 tick", "14 ticks"
inline std::string counted(int64_t count, std::string_view noun) {
  return format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// Exact while that is easy to read.
inline std::string describe_size(uint64_t bytes) {
  constexpr uint64_t least_units = 10;
  if (bytes < least_units * kilobyte) return counted(static_cast<int64_t>(bytes), "byte");
  if (bytes < least_units * megabyte) return format("{} KB", bytes / kilobyte);
  return format("{} MB", bytes / megabyte);
}

}  // namespace cortado
