// Copying memory that other threads may be using.
//
// A thread that races with System.arraycopy may see old elements or new ones, but never half of
// each: half a reference would be a wild pointer. memmove makes no such promise.
#pragma once

#include <cstddef>

namespace cortado {
namespace detail {

// One load and one store. Being volatile, they cannot be turned back into a call of memmove.
template <size_t Size>
void move_piece(std::byte* to, const std::byte* from) {
  // NOLINTNEXTLINE(modernize-use-using): g++ ignores a dependent vector_size in an alias
  typedef char Piece __attribute__((vector_size(Size), aligned(1), may_alias));
  *reinterpret_cast<volatile Piece*>(to) = *reinterpret_cast<const volatile Piece*>(from);
}

// Pieces of `Size` bytes while they fit, then ever smaller ones. What remains is always a whole
// number of elements, so no piece splits one.
template <size_t Size>
void move_ascending(std::byte* to, const std::byte* from, size_t size) {
  for (; size >= Size; size -= Size, to += Size, from += Size) move_piece<Size>(to, from);
  if constexpr (Size > 1) {
    if (size != 0) move_ascending<Size / 2>(to, from, size);
  }
}

template <size_t Size>
void move_descending(std::byte* to, const std::byte* from, size_t size) {
  for (; size >= Size; size -= Size) move_piece<Size>(to + size - Size, from + size - Size);
  if constexpr (Size > 1) {
    if (size != 0) move_descending<Size / 2>(to, from, size);
  }
}

inline bool must_descend(const std::byte* to, const std::byte* from, size_t size) {
  return to > from && to < from + size;
}

inline void move_few(std::byte* to, const std::byte* from, size_t size) {
  constexpr size_t widest_piece = 16;
  if (must_descend(to, from, size)) {
    move_descending<widest_piece>(to, from, size);
  } else {
    move_ascending<widest_piece>(to, from, size);
  }
}

// In wider pieces, if the processor has them.
void move_many(std::byte* to, const std::byte* from, size_t size);

}  // namespace detail

// Like memmove, but an aligned element of up to 8 bytes is read and written in one piece.
inline void move_whole_elements(std::byte* to, const std::byte* from, size_t size) {
  constexpr size_t many_bytes = 256;
  if (size >= many_bytes) return detail::move_many(to, from, size);
  detail::move_few(to, from, size);
}

}  // namespace cortado
