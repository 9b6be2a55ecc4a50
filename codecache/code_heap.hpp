// The code heap: the memory that machine code runs from.
//
// Code cannot be moved, since return addresses on every stack point into it. So unlike the Java
// heap this one is never compacted. It hands out whole segments from a list of holes, and joins a
// freed block with the holes beside it. A request can fail with plenty of bytes free:
//
//   [ A A | . . | B | . . . | C C C | . ]     6 segments are free, but the largest hole has 3
//
// The same pages are mapped twice, to be run at one address and written at another, so no page is
// ever writable and executable at once. A table beside them names the owner of each segment, which
// turns a return address into its nmethod with one load.
//
// `owner_of` and `writable` need no lock. The caller of anything else excludes other callers.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>

#include "vm/base/memory/reservation.hpp"

namespace cortado {

class Nmethod;

class CodeHeap {
 public:
  static constexpr size_t segment_size = 64;

  // Maps nothing until the first allocation.
  explicit CodeHeap(size_t capacity);

  // Sizes are multiples of segment_size. Takes the lowest hole that is large enough, which keeps
  // the far end untouched. Null if there is none, or if the system has no memory.
  const std::byte* allocate(size_t size, Nmethod* owner);
  void release(const std::byte* block, size_t size);

  // Null for an address in a hole or outside the heap.
  Nmethod* owner_of(const void* address) const {
    const size_t committed = committed_.load(std::memory_order_acquire);
    if (committed == 0) return nullptr;
    const size_t offset = offset_of(address);
    return offset < committed ? owners()[offset / segment_size] : nullptr;
  }
  std::byte* writable(const void* address) const { return writable_.start() + offset_of(address); }
  size_t offset_of(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(start());
  }

  const std::byte* start() const { return executable_.start(); }
  size_t capacity() const { return capacity_; }
  size_t committed() const { return committed_; }
  size_t used() const { return used_; }
  size_t free() const { return capacity_ - used_; }
  size_t largest_hole() const;

 private:
  using Holes = std::map<size_t, size_t>;  // from offset to size; no two touch

  Nmethod** owners() const { return reinterpret_cast<Nmethod**>(owner_table_.start()); }
  void join_with_next(Holes::iterator hole);
  bool reserve();
  bool commit_up_to(size_t end);
  void set_owner(size_t offset, size_t size, Nmethod* owner);

  size_t capacity_;
  std::atomic<size_t> used_ = 0;
  std::atomic<size_t> committed_ = 0;
  Holes holes_;
  Reservation executable_;
  Reservation writable_;
  Reservation owner_table_;
};

}  // namespace cortado
