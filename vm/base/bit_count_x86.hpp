// Counting the ones in a word, for loops that do little else.
//
// Not every x86-64 has POPCNT: the default processor of some virtual machines lacks it. So
// std::popcount never uses it. Asking first costs a branch that always goes the same way.
#pragma once

#include <bit>
#include <cstdint>

namespace cortado {

inline uint64_t count_ones(uint64_t word) {
  if (!__builtin_cpu_supports("popcnt")) [[unlikely]]
    return std::popcount(word);
  asm volatile("popcnt %0, %0" : "+r"(word) : : "cc");  // volatile keeps it behind the test
  return word;
}

}  // namespace cortado
