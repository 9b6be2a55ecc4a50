// Java's monitors: synchronized, wait and notify.
#pragma once

#include <cstdint>

#include "vm/runtime/handles.hpp"

namespace cortado {

class Monitors {
 public:
  // The caller is in the VM, and the object is not null. `frame` is as in HeldLock.
  void enter(const Handle& object, const void* frame = nullptr);
  // These throw IllegalMonitorStateException unless the caller holds the lock.
  void exit(Object* object);
  void wait(const Handle& object, int64_t millis);
  void notify(Object* object);
  void notify_all(Object* object);
};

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

// Gives the object its hash on first use. Never collects. Null's is 0.
int32_t identity_hash(Object* object);

}  // namespace cortado
