#include "vm/base/sync/mutex.hpp"

#include <utility>

#include "vm/base/sync/parker.hpp"

namespace cortado {
namespace {

// Lives on the waiting thread's stack, so it is gone as soon as that thread sees `woken`.
struct ParkedThread {
  Parker& parker = Parker::current();
  std::atomic<bool> woken = false;

  void wake() {
    Parker& to_unpark = parker;
    woken = true;
    to_unpark.unpark();
  }

  bool sleep_until_woken(int64_t deadline) {
    while (!woken) {
      if (!parker.park(deadline)) return false;
    }
    return true;
  }
};

struct MutexWaiter : ParkedThread {
  uintptr_t next = 0;
};

}  // namespace

void Mutex::lock_contended() {
  // Critical sections are short, so the holder is likely to be done sooner than we could sleep.
  constexpr int spins = 100;
  for (int spin = 0; spin < spins && (word_ & locked_bit) != 0; spin++) __builtin_ia32_pause();

  while (!try_lock()) {
    uintptr_t word = word_ | locked_bit;
    MutexWaiter self;
    self.next = word & ~locked_bit;
    if (word_.compare_exchange_strong(word, reinterpret_cast<uintptr_t>(&self) | locked_bit)) {
      self.sleep_until_woken(clock::forever);
    }
  }
}

void Mutex::unlock_and_wake() {
  // Only the holder pops, so the top waiter stays valid while we look at it.
  uintptr_t word = word_;
  MutexWaiter* top = nullptr;
  do {
    top = reinterpret_cast<MutexWaiter*>(word & ~locked_bit);
  } while (!word_.compare_exchange_weak(word, top->next));
  top->wake();
}

struct Condition::Waiter : ParkedThread {
  Waiter* next = nullptr;
};

bool Condition::wait(Mutex& mutex, int64_t deadline) {
  Waiter self;
  self.next = std::exchange(waiters_, &self);
  mutex.unlock();
  self.sleep_until_woken(deadline);
  mutex.lock();
  if (self.woken) return true;

  Waiter** link = &waiters_;
  while (*link != &self) link = &(*link)->next;
  *link = self.next;
  return false;
}

void Condition::notify_all() {
  while (waiters_ != nullptr) std::exchange(waiters_, waiters_->next)->wake();
}

}  // namespace cortado
