// Locks for the VM's own data, built on the Parker. (Java's locks are in
// vm/runtime/monitors/monitors.hpp.)
//
// A thread that waits for a Mutex is not safe for a safepoint. So whoever holds one must not stop
// for a safepoint either: no Java allocation, no Java call and no Java exception under a Mutex.
// To wait on a Condition, become blocked first and release the Mutex before resuming:
//
//   const BlockedScope blocked;
//   const MutexLock lock(mutex);
//   while (!ready) condition.wait(mutex);
#pragma once

#include <atomic>
#include <cstdint>

#include "vm/base/os/clock.hpp"

namespace cortado {

class Mutex {
 public:
  bool try_lock() { return (word_.fetch_or(locked_bit) & locked_bit) == 0; }
  void lock() {
    if (!try_lock()) lock_contended();
  }
  void unlock() {
    uintptr_t expected = locked_bit;
    if (!word_.compare_exchange_strong(expected, 0)) unlock_and_wake();
  }

 private:
  static constexpr uintptr_t locked_bit = 1;

  void lock_contended();
  void unlock_and_wake();

  std::atomic<uintptr_t> word_ = 0;  // the top of a stack of waiters, and the locked bit
};

class MutexLock {
 public:
  explicit MutexLock(Mutex& mutex) : mutex_(mutex) { mutex_.lock(); }
  ~MutexLock() { mutex_.unlock(); }
  MutexLock(const MutexLock&) = delete;
  MutexLock& operator=(const MutexLock&) = delete;

 private:
  Mutex& mutex_;
};

// Every call needs the Mutex held. `wait` may return for no reason.
class Condition {
 public:
  // Returns false if the deadline passed.
  bool wait(Mutex& mutex, int64_t deadline = clock::forever);
  void notify_all();

 private:
  struct Waiter;
  Waiter* waiters_ = nullptr;
};

}  // namespace cortado
