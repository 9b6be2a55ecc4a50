// Where an object goes when its thread's TLAB has no room. The first line that applies decides:
//
//   the VM is booting                                      the boot space
//   it is larger than eden, or than the pretenuring size   the old generation
//   the TLAB has more left than its waste limit            eden, directly
//   otherwise                                              the start of a new TLAB
//
// The allocator never collects. If the chosen space is full it says so, and the heap takes over.
#pragma once

#include <atomic>

#include "gc/collectors/generational/generations.hpp"
#include "gc/heap/tlab_list.hpp"

namespace cortado {

// Memory for one object. It is zeroed only after the lock is released, or the safepoint is over.
struct Block {
  std::byte* start = nullptr;
  size_t stale_bytes = 0;  // at the start; the rest is zero

  explicit operator bool() const { return start != nullptr; }
};

class Allocator {
 public:
  Allocator(Generations& generations, TlabList& tlabs) : generations_(generations), tlabs_(tlabs) {}

  bool is_booting() const { return is_booting_; }
  void end_boot() { is_booting_ = false; }

  bool is_pretenured(size_t size) const { return size >= pretenure_size_; }
  bool belongs_in_old(size_t size) const {
    return is_pretenured(size) || size > generations_.eden.capacity();
  }

  // As above, within the heap's present capacity.
  Block allocate(Tlab& tlab, size_t size);
  void report_failure(const Tlab& tlab, size_t size) const;
  // For when collecting cannot help: wherever there is room, growing the heap if need be.
  Block allocate_anywhere(Tlab& tlab, size_t size);

  // For an OutOfMemoryError and its stack trace: from a small allowance outside the heap's limit.
  Block allocate_from_reserve(Tlab& tlab, size_t size);

  // A full collection may leave eden full of what the old generation could not take in one piece.
  // Until the next collection, small objects may then use the room that remains there.
  void allow_overflow_to_old(bool allowed) { may_overflow_to_old_ = allowed; }

 private:
  Block in_boot_space(Tlab& tlab, size_t size);
  Block in_eden(Tlab& tlab, size_t size);
  Block in_new_tlab(Tlab& tlab, size_t size);
  Block directly_in_eden(Tlab& tlab, size_t size);
  Block in_old(Tlab& tlab, size_t size);
  static size_t pretenure_size();

  Generations& generations_;
  TlabList& tlabs_;
  const size_t pretenure_size_ = pretenure_size();
  std::atomic<bool> is_booting_ = true;
  bool may_overflow_to_old_ = false;
  size_t reserve_left_ = 64 * kilobyte;
};

}  // namespace cortado
