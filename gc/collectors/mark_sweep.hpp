// A mark-sweep collector (McCarthy, 1960). Nothing ever moves.
//
// *Marking* traces the graph, and sets the bits of each live object in a bitmap. *Sweeping* reads
// the bitmap. Each run of clear bits becomes a *hole*, where new objects can go:
//
//   before   [ A A x x B B B x y y C C z z z     ]      x, y and z are dead
//   marks      1 1 0 0 1 1 1 0 0 0 1 1 0 0 0
//   after    [ A A hole B B B hole C C           ]
//                                     ^ top
//
// The sweep never reads a dead object. So neighbours that die become one hole with no extra work,
// and it does not matter that their Klass may have been unloaded.
//
// A hole is a good TLAB: the thread bumps a pointer through it, as it would through fresh memory.
//
// Unlike a semispace, all of the heap can hold objects. The price is *fragmentation*: an object may
// fit in none of the holes, though together they have room for it many times over.
#pragma once

#include <array>

#include "gc/collector.hpp"
#include "gc/support/mark_bitmap.hpp"

namespace cortado {

// The holes, in one list for each class of sizes, so that a hole that fits is found with no search.
// The links lie in the holes themselves.
//
//   16 bytes         --> [ ] --> [ ] --> [ ]
//   24               --> [  ]
//   ...
//   1024 to 1151     --> [       ] --> [        ]
class FreeLists {
 public:
  // Turns the range into filler, and lists it if it is large enough for a link.
  void add(std::byte* start, size_t size);
  // A block from one of the smallest holes that fit. What is left of that hole stays listed.
  Block take(const AllocationRequest& request);
  void clear() { lists_ = {}; }
  void for_each(FunctionRef<void(std::span<std::byte>)> action) const;

 private:
  // A hole looks like an array of filler, so a walk of the heap can step over it.
  struct Hole {
    Object header;
    int32_t length;
    NarrowRef next;  // in the padding before the array's elements; 0 ends the list
  };
  static_assert(sizeof(Hole) == filler_header_size);

  static Hole* hole_at(NarrowRef link) { return reinterpret_cast<Hole*>(decode(link)); }
  static size_t class_of(size_t size);
  NarrowRef* find(const AllocationRequest& request);

  std::array<NarrowRef, 256> lists_{};
};

// The concurrent collector builds on this one. That is why a sweep can be taken in steps.
class MarkSweep : public Collector {
 public:
  explicit MarkSweep(HeapMemory& memory);

  Block allocate(const AllocationRequest& request) override;
  void collect(Collection& collection) override;
  std::vector<SpaceReport> spaces() const override;
  void for_each_hole(FunctionRef<void(std::span<std::byte>)> action) const override;
  void add_statistics(GcStatistics& statistics) const override;

 protected:
  // For when marking has ended, and has found this many bytes alive.
  void start_sweep(size_t live_bytes);
  // Sweeps at least `budget` bytes, or all that is left. Returns how many it did.
  size_t sweep(size_t budget);
  void resize(size_t capacity);

  const HeapMemory& memory_;
  MarkBitmap marks_;  // all clear, except from the start of marking until the sweep has passed
  Space space_;
  FreeLists holes_;
  size_t used_ = 0;  // what the last marking found alive, and all that was given out since

  // The part of the space that the sweep has still to pass. No listed hole lies in it.
  std::byte* unswept_ = nullptr;
  std::byte* unswept_end_ = nullptr;

 private:
  struct HolesFound {
    int64_t count = 0;
    size_t bytes = 0;
    size_t largest = 0;
  };

  void free_range(std::byte* begin, std::byte* end);
  void report_sweep();

  HolesFound found_;  // by the latest sweep
  size_t swept_bytes_ = 0;
  size_t worst_fragmentation_ = 0;  // in percent
};

}  // namespace cortado
