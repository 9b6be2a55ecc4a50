#include <cstdint>

#include "vm/base/memory/whole_elements.hpp"

namespace cortado::detail {
namespace {

constexpr size_t avx_size = 32;

// A store is fastest at an address that its size divides.
[[gnu::target("avx"), gnu::flatten]] void move_with_avx(std::byte* to, const std::byte* from,
                                                        size_t size) {
  if (must_descend(to, from, size)) {
    const size_t aligned = size - reinterpret_cast<uintptr_t>(to + size) % avx_size;
    move_descending<avx_size / 2>(to + aligned, from + aligned, size - aligned);
    move_descending<avx_size>(to, from, aligned);
  } else {
    const size_t head = -reinterpret_cast<uintptr_t>(to) % avx_size;
    move_ascending<avx_size / 2>(to, from, head);
    move_ascending<avx_size>(to + head, from + head, size - head);
  }
}

}  // namespace

void move_many(std::byte* to, const std::byte* from, size_t size) {
  if (__builtin_cpu_supports("avx2")) return move_with_avx(to, from, size);
  move_few(to, from, size);
}

}  // namespace cortado::detail
