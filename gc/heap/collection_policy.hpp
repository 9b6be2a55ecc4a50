// Decides which collection runs. When an allocation fails, each step is tried only if the one
// before it did not make room:
//
//   1  a young collection, unless what it promotes is unlikely to fit
//   2  a full collection, and the heap grows if it may
//   3  a full collection that also clears every soft reference
//   4  OutOfMemoryError
//
// A young collection is followed at once by a full one if promotion failed, or if it made the old
// generation outgrow its capacity.
//
// Everything here runs on the VM thread, at a safepoint.
#pragma once

#include <cstdint>
#include <string_view>

#include "gc/heap/allocator.hpp"
#include "gc/collectors/generational/full_collection.hpp"
#include "gc/observe/heap_monitor.hpp"
#include "gc/collectors/generational/sizing_policy.hpp"

namespace cortado {

class Collector {
 public:
  Collector(Generations& generations, TlabList& tlabs, Allocator& allocator, HeapMonitor& monitor);

  // Allocates before the world restarts, so that no other thread can take the room first.
  Block collect_and_allocate(Tlab& tlab, size_t size);
  void collect_on_request(std::string_view cause);
  void collect_for_stress();

 private:
  struct Request {
    std::string_view cause;
    size_t size = 0;  // of the object that did not fit
    bool clears_soft_references = false;
    bool is_stress = false;
  };

  bool can_collect_young() const;
  // Returns false if a full collection must follow.
  bool run_young(const Request& request);
  void run_full(const Request& request);
  Block allocate_after_full(Tlab& tlab, const Request& request);
  bool is_thrashing() const;

  int64_t begin(CollectionKind kind, const Request& request);
  void end(int64_t gc_id, const ReferenceProcessor& references);
  void verify(int64_t gc_id, std::string_view when);
  int64_t soft_lifetime_millis(const Request& request) const;

  Generations& generations_;
  TlabList& tlabs_;
  Allocator& allocator_;
  HeapMonitor& monitor_;
  SizingPolicy sizing_;
  uint32_t tenuring_threshold_;
  size_t available_after_last_;
  bool is_walkable_ = true;     // false between a promotion failure and the full collection
  int futile_collections_ = 0;  // in a row
  size_t stress_collections_since_full_ = 0;
};

}  // namespace cortado
