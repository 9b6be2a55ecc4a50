// Java's monitors: synchronized, wait and notify.
//
// Any object can be locked, few are, and fewer still by two threads at once. So a monitor has no
// memory of its own. Its three parts are kept where they cost nothing until they are needed:
//
//   is it locked?      two bits of the object's mark word
//   by whom?           the owner's lock stack (lock_stack.hpp)
//   who else wants it? a side table of queues, whose nodes lie on the waiting threads' own stacks
//
//               enter                  a contender queues,
//   Unlocked  --------->  Locked  ---- or notify queues a waiter ---->  Inflated
//      ^  ^      exit       |                                              |
//      |  +-----------------+                                              |
//      +------------------- exit, which wakes the first contender ---------+
//
// The invariant: while a contender is queued, either the mark says Inflated or another contender
// has been woken. That one sets Inflated again, whether it gets the lock or goes back to sleep. It
// has to compete: handing the lock to a thread that is still waking up would leave it idle.
//
// The table is hashed by identity hash, since addresses change. HotSpot instead gives a contended
// object an ObjectMonitor, and has to find and "deflate" the idle ones later.
#pragma once

#include <cstdint>
#include <memory>

#include "vm/base/function_ref.hpp"
#include "vm/runtime/roots/handles.hpp"

namespace cortado {

class Monitors {
 public:
  Monitors();
  ~Monitors();

  // The caller is in the VM, and the object is not null. `frame` is as in HeldLock. It may collect,
  // but throws no Java exception.
  void enter(const Handle& object, const void* frame = nullptr);
  // These throw IllegalMonitorStateException unless the caller holds the lock.
  void exit(Object* object);
  void wait(const Handle& object, int64_t millis);
  void notify(Object* object);
  void notify_all(Object* object);
  // Gives up a lock that the caller holds while `block` runs, which must not throw.
  void release_during(const Handle& object, FunctionRef<void()> block);

  // JNI's MonitorEnter and MonitorExit, which need not nest with the locks of frames. Native code
  // may unlock only what native code locked.
  void enter_for_jni(const Handle& object);
  void exit_for_jni(Object* object);

  // Always harmless. A contender that was woken and cannot go on passes the wake-up on with this.
  void wake_next_contender(Object* object);

 private:
  struct Bucket;
  struct Waiter;

  Bucket& bucket_of(Object* object);
  void contend(Waiter& self);
  void release(Object* object);
  bool sleep_in_wait_set(Waiter& self, int64_t deadline);
  size_t notify_up_to(Object* object, size_t limit);

  std::unique_ptr<Bucket[]> buckets_;
};

// `monitorexit`: a frame may unlock only what it locked itself.
void exit_monitor_of_frame(Object* object, const void* frame);

// Holds a Java object's monitor for a C++ scope.
class SynchronizedScope {
 public:
  explicit SynchronizedScope(const Handle& object);
  ~SynchronizedScope();
  SynchronizedScope(const SynchronizedScope&) = delete;
  SynchronizedScope& operator=(const SynchronizedScope&) = delete;

 private:
  Handle object_;
};

}  // namespace cortado
