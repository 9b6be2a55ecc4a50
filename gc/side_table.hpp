// A table beside the heap, with one entry for each card (512 bytes) of it.
//
//   heap    [  card  |  card  |  card  |        not committed        ]
//   table   [ e | e | e |  not committed  ]
//
// An address finds its entry with a shift and an add. The table is reserved for the whole heap, but
// committed only as far as each space is. Entries start as zero.
#pragma once

#include <cstddef>
#include <span>

#include "vm/base/check.hpp"
#include "vm/base/memory/reservation.hpp"
#include "vm/oops/reference.hpp"

namespace cortado {

// Spaces start this far apart, so that no two of them share a page of any table.
inline constexpr size_t space_alignment = cards::size * page_size;

inline std::byte* address_of(const Object* object) {
  return reinterpret_cast<std::byte*>(const_cast<Object*>(object));
}

inline Object* object_at(std::byte* address) { return reinterpret_cast<Object*>(address); }

inline size_t card_number(const void* address) {
  return reinterpret_cast<uintptr_t>(address) >> cards::shift;
}

// The first card that starts at or above `address`.
inline size_t next_card_number(const std::byte* address) {
  return card_number(address + cards::size - 1);
}

inline std::byte* card_start(size_t card) {
  return reinterpret_cast<std::byte*>(card << cards::shift);
}

// Moves the end of a committed range. Both ends round up to a page.
[[nodiscard]] inline bool move_committed_end(Reservation& range, uintptr_t from, uintptr_t to) {
  from = align_up(from, page_size);
  to = align_up(to, page_size);
  if (to > from) return range.commit(reinterpret_cast<std::byte*>(from), to - from);
  range.uncommit(reinterpret_cast<std::byte*>(to), from - to);
  return true;
}

template <typename Entry>
class SideTable {
 public:
  explicit SideTable(const Reservation& heap)
      : range_(Reservation::anywhere(heap.size() / cards::size * sizeof(Entry), MemoryTag::GC)),
        origin_(reinterpret_cast<uintptr_t>(range_.start()) -
                card_number(heap.start()) * sizeof(Entry)) {}

  bool is_reserved() const { return static_cast<bool>(range_); }
  // Where the entry for address 0 would be.
  uintptr_t origin() const { return origin_; }

  Entry& operator[](size_t card) const { return *reinterpret_cast<Entry*>(location(card)); }

  // Follows a space whose end moves.
  [[nodiscard]] bool move_end(const std::byte* from, const std::byte* to) {
    return move_committed_end(range_, location(next_card_number(from)),
                              location(next_card_number(to)));
  }

  // Zeroes the entries from a space's start up to `end`, by giving their pages back to the OS.
  void discard(const std::byte* space_start, const std::byte* end) {
    check(move_end(end, space_start) && move_end(space_start, end), "lost a side table's memory");
  }

 private:
  uintptr_t location(size_t card) const { return origin_ + card * sizeof(Entry); }

  Reservation range_;
  uintptr_t origin_;
};

}  // namespace cortado
