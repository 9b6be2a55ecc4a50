// Where two runs of bytes first differ, which memcmp does not tell.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace cortado {

// `size` if they are equal.
inline size_t first_mismatch(const uint8_t* left, const uint8_t* right, size_t size) {
  static_assert(std::endian::native == std::endian::little, "a word's first byte is its lowest");
  constexpr size_t stride = 256;
  size_t at = 0;
  while (at + stride <= size && std::memcmp(left + at, right + at, stride) == 0) at += stride;
  for (uint64_t a, b; at + sizeof a <= size; at += sizeof a) {
    std::memcpy(&a, left + at, sizeof a);
    std::memcpy(&b, right + at, sizeof b);
    if (a != b) return at + std::countr_zero(a ^ b) / 8;
  }
  while (at < size && left[at] == right[at]) at++;
  return at;
}

}  // namespace cortado
