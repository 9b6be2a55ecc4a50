// Where the collector hands java.lang.ref.Reference objects to the class library.
//
// A collection that finds a Reference whose referent is no longer strongly reachable adds it to
// the pending list, linked through the `discovered` field. The library's Reference Handler thread
// takes the list and puts each on its queue.
#pragma once

#include <cstdint>

#include "vm/base/sync/mutex.hpp"

namespace cortado {

struct Object;

// Offsets of the fields that the collector uses. Boot fills them in before any Reference exists.
struct ReferenceLayout {
  uint32_t referent = 0;
  uint32_t next = 0;
  uint32_t discovered = 0;
  uint32_t soft_timestamp = 0;
  uint32_t soft_clock = 0;  // a static field, in the mirror below
  Object** soft_reference_mirror = nullptr;
};

class PendingReferences {
 public:
  ReferenceLayout layout;

  // At a safepoint. The collector treats `head` as a strong root.
  Object** head() { return &head_; }
  void wake_handler();

  // For a JavaThread in the VM.
  bool is_empty();
  Object* take_all();
  void wait_until_not_empty();

 private:
  Mutex mutex_;
  Condition added_;
  Object* head_ = nullptr;
  bool has_pending_ = false;  // what a blocked thread reads in place of head_
};

}  // namespace cortado
