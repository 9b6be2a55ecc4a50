// Soft, weak, final and phantom references.
//
// A trace does not follow the referent of a Reference object. It "discovers" the Reference and goes
// on. Once all that is strongly reachable has been found, the discovered ones are settled, from the
// strongest kind to the weakest. If the referent was not reached:
//
//   soft, weak   it is cleared
//   final        it is kept after all, with all that it refers to, so that finalize can run
//   phantom      it is cleared, unless a finalizer has just brought it back
//
// In each case the Reference joins the pending list, for the class library to put on its queue.
//
// A soft reference that was used lately is not discovered, and so acts as a strong one. "Lately" is
// one second for each free megabyte of heap, as on HotSpot.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "vm/base/function_ref.hpp"
#include "vm/oops/object.hpp"

namespace cortado {

// Lives for one collection.
class ReferenceProcessor {
 public:
  static constexpr int64_t clear_all_soft_references = -1;

  // What it needs from the collection that is under way.
  struct Trace {
    // Where the object is now, or null if it has not been reached.
    FunctionRef<Object*(Object*)> survivor_of;
    // Traces from this field after all.
    FunctionRef<void(NarrowRef*)> keep_alive;
  };

  // A soft reference that has gone unused for longer than this is treated as a weak one.
  ReferenceProcessor(int64_t gc_id, int64_t soft_lifetime_millis)
      : gc_id_(gc_id), soft_lifetime_millis_(soft_lifetime_millis) {}

  // Returns false if the caller must treat the referent as an ordinary field.
  bool discover(Object* reference);
  void process(const Trace& trace);

  bool was_used_lately(const Object* soft_reference) const;
  int64_t pending_count() const { return pending_count_; }

 private:
  std::vector<Object*>& discovered(ReferenceKind kind) {
    return discovered_[static_cast<size_t>(kind)];
  }
  std::vector<Object*> take_unreached(ReferenceKind kind, const Trace& trace);
  void clear_unreached(ReferenceKind kind, const Trace& trace);
  void revive_for_finalization(const Trace& trace);
  void make_pending(Object* reference);

  int64_t gc_id_;
  int64_t soft_lifetime_millis_;
  bool is_discovering_ = true;
  std::array<std::vector<Object*>, static_cast<size_t>(ReferenceKind::Phantom) + 1> discovered_;
  int64_t pending_count_ = 0;
};

// After a collection: advances the clock by which SoftReference.get dates each use.
void update_soft_reference_clock();

}  // namespace cortado
