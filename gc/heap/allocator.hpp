// Where an object goes when its thread's TLAB has no room. The first line that applies decides:
//
//   the VM is booting                              the boot space
//   the TLAB has more left than its waste limit    a block of its own, from the collector
//   otherwise                                      the start of a new TLAB, from the collector
//
// The allocator never collects. If the collector has no block, it says so, and the heap takes over.
#pragma once

#include <atomic>

#include "gc/heap/heap_parts.hpp"

namespace cortado {

class Allocator {
 public:
  explicit Allocator(HeapParts& heap)
      : heap_(heap), first_space_name_(heap.collector->spaces().front().name) {}

  bool is_booting() const { return is_booting_; }
  void end_boot() { is_booting_ = false; }

  // As above, within the heap's present capacity. The object goes at the start of the block.
  Block allocate(Tlab& tlab, size_t size);
  void report_failure(const Tlab& tlab, size_t size) const;
  // For when collecting cannot help: the heap grows if need be.
  Block allocate_or_grow(Tlab& tlab, size_t size);

  // For an OutOfMemoryError and its stack trace: from a small allowance outside the heap's limit.
  Block allocate_from_reserve(Tlab& tlab, size_t size);

  // For a sentence: "eden", "the old generation" or "the heap".
  std::string_view name_of_space(bool is_old) const;

 private:
  Block from_boot_space(Tlab& tlab, size_t size);
  Block from_collector(Tlab& tlab, size_t size, bool may_grow);

  HeapParts& heap_;
  const std::string_view first_space_name_;
  std::atomic<bool> is_booting_ = true;
  size_t reserve_left_ = 64 * kilobyte;
};

}  // namespace cortado
