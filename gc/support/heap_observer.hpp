// How a tool watches a collector at work: the referee, and the stepper.
//
// An event is a line of text for whoever wants it. An observer gets more, the very objects and
// slots, and may read the heap. It must not change the heap, allocate in it, or stop for a
// safepoint.
//
//   a collection        before_collection  ...trace...  after_tracing  after_collection
//   a concurrent cycle  before_collection  ...trace...  after_tracing  after_collection
//   after_sweeping
//                       (first pause)      (stores too) (------- second pause --------)
#pragma once

#include <algorithm>
#include <vector>

#include "vm/oops/reference.hpp"

namespace cortado {

class Collection;
class Tracer;
struct AllocationRequest;
struct Block;

class HeapObserver {
 public:
  // At a safepoint, with the TLABs retired, before the collector is called.
  virtual void before_collection(const Collection& /*collection*/) {}
  // At a safepoint, as Collection::finish begins: the tracer takes what is white to be garbage, but
  // nothing is cleared or unloaded yet. It knows nothing of the boot space unless its collector
  // traces that. A young collection has no such moment.
  virtual void after_tracing(const Collection& /*collection*/, Tracer& /*tracer*/) {}
  // At a safepoint, when the collector has returned, and before the VM reads any object.
  virtual void after_collection(const Collection& /*collection*/) {}
  // A concurrent cycle has ended. Under the heap's lock, while the program may be running.
  virtual void after_sweeping(const Collection& /*collection*/) {}

  // The object's fields are about to be visited.
  virtual void scanning(const Object* /*object*/) {}
  // Around Tracer::visit. `slot` is a field (NarrowRef*) if it lies in the heap, a root (Object**)
  // if it lies elsewhere, and null for an object from a barrier's buffer. A young collection calls
  // only `visited`, with no slot, once for each object that it copies.
  virtual void visiting(const void* /*slot*/, const Object* /*object*/) {}
  virtual void visited(const void* /*slot*/, const Object* /*object*/, const Object* /*result*/) {}

  // Around Collector::allocate, under the heap's lock. The block may be empty; nothing has been
  // written to it yet.
  virtual void allocating(const AllocationRequest& /*request*/) {}
  virtual void allocated(const AllocationRequest& /*request*/, const Block& /*block*/) {}

  // While a concurrent cycle marks, on the program's threads, even if the barrier is switched off.
  virtual void before_store(const NarrowRef* /*field*/, const Object* /*value*/) {}
  virtual void after_weak_read(const Object* /*object*/) {}

  static bool any() { return !all_.empty(); }

  template <typename Hook, typename... Arguments>
  static void tell(Hook hook, Arguments&&... arguments) {
    for (HeapObserver* observer : all_) (observer->*hook)(arguments...);
  }

  HeapObserver(const HeapObserver&) = delete;
  HeapObserver& operator=(const HeapObserver&) = delete;

 protected:
  // It observes for as long as it exists. Make and destroy it while no other thread runs.
  HeapObserver() { all_.push_back(this); }
  ~HeapObserver() { std::erase(all_, this); }

 private:
  static inline std::vector<HeapObserver*> all_;
};

}  // namespace cortado
