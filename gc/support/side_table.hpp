// A table beside the heap, with one entry for each card (512 bytes) of it.
//
//   heap    [  card  |  card  |  card  |        not committed        ]
//   table   [ e | e | e |  not committed  ]
//
// An address finds its entry with a shift and an add. The table is reserved for the whole heap, but
// committed only as far as each space is. Entries start as zero.
#pragma once

#include <cstddef>

#include "gc/support/heap_memory.hpp"

namespace cortado {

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

template <typename Entry>
class SideTable {
 public:
  explicit SideTable(HeapMemory& memory) : origin_(memory.add_table(sizeof(Entry))) {}

  // Where the entry for address 0 would be.
  uintptr_t origin() const { return origin_; }

  Entry& operator[](size_t card) const {
    return *reinterpret_cast<Entry*>(origin_ + card * sizeof(Entry));
  }

 private:
  const uintptr_t origin_;
};

}  // namespace cortado
