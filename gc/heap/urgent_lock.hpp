// A lock on a Mutex that the marker's thread takes again and again.
//
// A Mutex is not fair. The marker unlocks it after a step and locks it for the next one long before
// a waiting thread has woken, so that thread could wait for a whole phase. Instead it counts itself
// among the `waiters`, and the marker steps aside (give_way, in marking_cycle.cpp).
#pragma once

#include <atomic>

#include "vm/base/sync/mutex.hpp"

namespace cortado {

class UrgentLock {
 public:
  UrgentLock(Mutex& mutex, std::atomic<int>& waiters) : mutex_(mutex) {
    if (mutex_.try_lock()) return;
    waiters++;
    mutex_.lock();
    waiters--;
  }
  ~UrgentLock() { mutex_.unlock(); }
  UrgentLock(const UrgentLock&) = delete;
  UrgentLock& operator=(const UrgentLock&) = delete;

 private:
  Mutex& mutex_;
};

}  // namespace cortado
