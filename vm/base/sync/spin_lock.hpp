// A lock for the few places where a Mutex will not do. Waiting for a Mutex needs a Parker, and a
// thread gets its Parker from a pool, or else from `new`. So neither that pool nor the code that
// tracks each `new` can use one. Hold it only briefly: a waiting thread does not sleep.
#pragma once

#include <atomic>

#include "vm/base/sync/parker.hpp"

namespace cortado {

// A thread that finds it locked calls `Yield`, to let the holder run.
template <auto Yield>
class BasicSpinLock {
 public:
  void lock() {
    while (is_locked_.exchange(true, std::memory_order_acquire)) Yield();
  }
  void unlock() { is_locked_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> is_locked_ = false;
};

using SpinLock = BasicSpinLock<Parker::yield>;

}  // namespace cortado
