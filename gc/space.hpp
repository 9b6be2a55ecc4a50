// A space: a range of the heap that is filled from the bottom up by bumping a pointer.
//
//   start = bottom               top              end                    limit
//   [ object | object | object   |     free       |     not committed    ]
//   <----------- used ----------->
//   <------------------ capacity ----------------->
//
// Objects lie end to end, so a space can be walked. Only -XX:GCALotInterval lifts bottom above
// start, to keep objects from returning to addresses that they just had.
//
// A space has no lock of its own: see Generations::mutex.
#pragma once

#include <algorithm>
#include <cstddef>

#include "gc/card_table.hpp"
#include "gc/mark_bitmap.hpp"
#include "vm/base/memory/reservation.hpp"
#include "vm/oops/object.hpp"

namespace cortado {

// The heap's address range, and the tables that are committed along with it.
struct HeapMemory {
  explicit HeapMemory(size_t size)
      : range(Reservation::below(heap_address_limit, size, MemoryTag::JavaHeap)),
        card_table(range),
        bitmap(range) {}

  bool is_reserved() const { return range && card_table.is_reserved() && bitmap.is_reserved(); }

  Reservation range;
  CardTable card_table;
  MarkBitmap bitmap;
};

class Space {
 public:
  // What fills vacated memory under -XX:GCALotInterval. Read as a Klass or as a reference, it leads
  // to an address that is never mapped.
  static constexpr uint32_t poison = 0xBAD0;

  Space(HeapMemory& memory, std::byte* start, size_t max_capacity);

  std::byte* start() const { return start_; }
  std::byte* bottom() const { return bottom_; }
  std::byte* top() const { return top_; }
  std::byte* end() const { return end_; }
  std::byte* limit() const { return limit_; }

  size_t used() const { return top_ - bottom_; }
  size_t free() const { return end_ - top_; }
  size_t capacity() const { return end_ - start_; }
  size_t max_capacity() const { return limit_ - start_; }
  // What would be free after growing to the limit.
  size_t available() const { return limit_ - top_; }
  bool is_empty() const { return top_ == bottom_; }
  bool contains(const void* address) const { return address >= bottom_ && address < top_; }

  // The memory is not zeroed. Null if there is no room.
  std::byte* try_allocate(size_t size) {
    if (size > free()) return nullptr;
    top_ += size;
    return top_ - size;
  }

  // How much of a new block has held objects before. The rest is still zero, as the OS gave it.
  size_t stale_bytes(const std::byte* block, size_t size) const {
    return block < never_used_ ? std::min<size_t>(size, never_used_ - block) : 0;
  }

  // Comes as close to `wanted` as the objects and the limit allow. False if the OS has no memory.
  bool resize(size_t wanted);
  // Grows, if need be, until `size` bytes are free.
  bool make_room(size_t size);
  // After a collection: the objects now lie in [bottom, top).
  void set_contents(std::byte* bottom, std::byte* top);
  void clear() { set_contents(start_, start_); }

  template <typename Action>
  void for_each_object(Action&& action) const {
    for (std::byte* next = bottom_; next < top_; next += object_at(next)->size()) {
      action(object_at(next));
    }
  }

 private:
  void prepare_pages(std::byte* from, std::byte* to) const;

  HeapMemory& memory_;
  std::byte* start_;
  std::byte* bottom_;
  std::byte* top_;
  std::byte* end_;
  std::byte* limit_;
  std::byte* never_used_;  // the highest that top was before a collection lowered it
};

}  // namespace cortado
