// The tracker's lock. It runs inside `new`, where a Mutex will not do: waiting for one needs a
// Parker, and a thread gets its Parker from `new`.
#pragma once

#include <atomic>

#include "vm/base/sync/parker.hpp"

namespace cortado::nmt {

class SpinLock {
 public:
  void lock() {
    while (is_locked_.exchange(true, std::memory_order_acquire)) Parker::yield();
  }
  void unlock() { is_locked_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> is_locked_ = false;
};

}  // namespace cortado::nmt
