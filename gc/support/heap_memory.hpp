// The heap's range of addresses. It is reserved once, at its largest size, and the spaces are cut
// from it one after another:
//
//   [ boot space ][ the collector's first space  ][ its second ... ]
//
// So a space grows and shrinks in place, by committing pages and giving them back. A table beside
// the heap, such as a bitmap of marks, follows: its pages are committed along with the heap's.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "vm/base/memory/reservation.hpp"
#include "vm/oops/reference.hpp"

namespace cortado {

class BootSpace;

// Spaces start this far apart, so that no two of them share a page of any table.
inline constexpr size_t space_alignment = cards::size * page_size;

inline std::byte* address_of(const Object* object) {
  return reinterpret_cast<std::byte*>(const_cast<Object*>(object));
}

inline Object* object_at(std::byte* address) { return reinterpret_cast<Object*>(address); }

// Thrown while a heap is being made, if the process has no room for its range or for a table.
struct NoAddressSpace {};

class HeapMemory {
 public:
  // `size` is what the collector's spaces need.
  HeapMemory(size_t size, size_t initial_heap_size, size_t max_heap_size);
  ~HeapMemory();

  // -Xms and -Xmx, or what stands in for them. All the collector's spaces together keep within
  // these.
  const size_t initial_size;
  const size_t max_size;

  const Reservation& range() const { return range_; }
  BootSpace& boot() const { return *boot_; }
  // The most that was ever committed at once, without the boot space and the tables.
  size_t peak_committed() const { return peak_committed_; }

  // For Space and SideTable. Every table must be added before any space has grown.
  std::byte* cut(size_t size);
  // Returns where the entry for address 0 would be.
  uintptr_t add_table(size_t entry_size);
  // Moves the end of a space, and of its part of each table. False if the OS has no memory.
  [[nodiscard]] bool move_end(const std::byte* from, const std::byte* to);

 private:
  struct Table {
    Reservation range;
    uintptr_t origin;
    size_t entry_size;

    bool move_end(const std::byte* from, const std::byte* to);
  };

  Reservation range_;
  std::byte* uncut_;
  std::vector<Table> tables_;
  std::unique_ptr<BootSpace> boot_;
  size_t committed_ = 0;
  size_t peak_committed_ = 0;
};

// A good capacity for a space that holds this much live data after a collection. A collection costs
// in proportion to what is alive, so the free room must keep in proportion too.
size_t capacity_for(size_t live_bytes);

}  // namespace cortado
