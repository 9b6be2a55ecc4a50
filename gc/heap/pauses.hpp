// What the VM does before and after it lets a collector work on a stopped world. It is the same for
// every collector and every kind of pause:
//
//   before   retire the TLABs, so that the heap is nothing but objects and the collector's holes
//   after    size the next TLABs, wake the thread that hands out cleared References, and report
#pragma once

#include <string_view>

#include "gc/heap/heap_parts.hpp"

namespace cortado {

// Stops the world, and has the VM thread run `work`. `operation` is its name in the safepoint log.
void at_safepoint(std::string_view operation, FunctionRef<void()> work);

// Everything here runs at a safepoint.
class Pauses {
 public:
  explicit Pauses(HeapParts& heap) : heap_(heap), available_after_last_(heap.monitor.available()) {}

  Collection new_collection(const Collection::Request& request);
  // `work` calls the collector. A concurrent cycle's Collection has more than one pause.
  void run(Collection& collection, CollectionKind kind, FunctionRef<void()> work);

  bool is_heap_walkable = true;  // false between a failed young collection and the full one

 private:
  void end_collection(const Collection& collection);
  void verify(int64_t gc_id, std::string_view when) const;

  HeapParts& heap_;
  int64_t next_gc_id_ = 0;
  size_t available_after_last_;
};

}  // namespace cortado
