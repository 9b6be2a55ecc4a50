// Decides which collection runs. When an allocation fails, each step is tried only if the one
// before it did not make room:
//
//   1  the cheap way, if there is one: a young collection, or the rest of a concurrent cycle
//   2  a full collection, and the heap grows if it may
//   3  a full collection that also clears every soft reference
//   4  OutOfMemoryError
//
// Everything here runs on the VM thread, at a safepoint.
#pragma once

#include "gc/heap/allocator.hpp"
#include "gc/heap/marking_cycle.hpp"
#include "gc/heap/pauses.hpp"

namespace cortado {

class CollectionPolicy {
 public:
  // `cycle` is null unless the collector marks concurrently.
  CollectionPolicy(HeapParts& heap, Allocator& allocator, Pauses& pauses, MarkingCycle* cycle)
      : heap_(heap), allocator_(allocator), pauses_(pauses), cycle_(cycle) {}

  // Allocates before the world restarts, so that no other thread can take the room first.
  Block collect_and_allocate(Tlab& tlab, size_t size);
  // When no object is waiting.
  void collect(GcCause cause);

 private:
  // Returns false if a full collection must follow.
  bool try_young_collection(GcCause cause, size_t size);
  void run_full_collection(const Collection::Request& request);
  bool is_thrashing() const;

  HeapParts& heap_;
  Allocator& allocator_;
  Pauses& pauses_;
  MarkingCycle* const cycle_;
  int futile_collections_ = 0;  // in a row
};

}  // namespace cortado
