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
// A space has no lock of its own: the heap has one for all.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "gc/support/heap_memory.hpp"
#include "vm/oops/object.hpp"

namespace cortado {

// Both sizes are multiples of 8.
struct AllocationRequest {
  size_t least;   // the object that is waiting
  size_t wanted;  // more than that if its thread needs a new TLAB
  // Collecting cannot help, or has just been tried. So grow, within -Xmx, rather than fail.
  bool may_grow;
};

// Free memory that a collector gives out. It is zeroed only after the heap's lock is released.
struct Block {
  enum class Use : uint8_t { Any, OneObject, OneOldObject };

  std::byte* start = nullptr;
  size_t size = 0;
  size_t stale_bytes = SIZE_MAX;  // beyond this many, it is known to be zero already
  Use use = Use::Any;             // only Any may become a TLAB

  explicit operator bool() const { return start != nullptr; }
};

// A space as the log, the management beans, the stepper and the referee see it.
struct SpaceReport {
  enum class Role : uint8_t {
    Allocation,
    Survivor,  // only a collection puts objects here
    Reserve,   // empty between collections, so it is no part of the heap's capacity
    Boot,
  };

  std::string_view name;  // short, for pictures: "eden"
  std::string_view pool;  // for the management beans: "Eden Space"
  Role role;
  std::byte* start;
  std::byte* bottom;  // every object lies between this and `top`
  std::byte* top;
  size_t used;  // less than top - bottom, if there are holes
  size_t capacity;
  size_t max_capacity;

  bool contains(const void* address) const { return address >= bottom && address < top; }
};

// Steps over a row of objects. `action` may turn an object into filler of the same size.
template <typename Action>
void for_each_object_between(std::byte* begin, const std::byte* end, Action&& action) {
  for (std::byte* next = begin; next < end; next += object_at(next)->size())
    action(object_at(next));
}

class Space {
 public:
  // What fills vacated memory under -XX:GCALotInterval. Read as a Klass or as a reference, it leads
  // to an address that is never mapped.
  static constexpr uint32_t poison = 0xBAD0;

  // Takes the next part of the heap's range. Its capacity is 0 until it is resized.
  Space(HeapMemory& memory, size_t max_capacity);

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

  // As much of what is wanted as is free, or nothing if that is too little.
  Block allocate(const AllocationRequest& request);

  SpaceReport report(std::string_view name, std::string_view pool,
                     SpaceReport::Role role = SpaceReport::Role::Allocation) const {
    return {name, pool, role, start_, bottom_, top_, used(), capacity(), max_capacity()};
  }

  // Comes as close to `wanted` as the objects and the limit allow. False if the OS has no memory.
  bool resize(size_t wanted);
  // The same for a collector's constructor. Throws StartupError.
  void set_initial_capacity(size_t wanted);
  // Grows, if need be, until `size` bytes are free.
  bool make_room(size_t size);
  // After a collection: the objects now lie in [bottom, top).
  void set_contents(std::byte* bottom, std::byte* top);
  void clear() { set_contents(start_, start_); }

  template <typename Action>
  void for_each_object(Action&& action) const {
    for_each_object_between(bottom_, top_, action);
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
