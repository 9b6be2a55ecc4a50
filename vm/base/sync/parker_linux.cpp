#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>

#include "vm/base/memory/native_memory.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/base/units.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado {

// Lends a Parker to a thread for its lifetime.
class ParkerLease {
 public:
  ParkerLease() {
    const MemoryTagScope tag(MemoryTag::Thread);
    lock_pool();
    parker = free_list_;
    if (parker != nullptr) free_list_ = parker->next_free_;
    pool_locked_ = false;
    if (parker == nullptr) parker = new Parker;
  }

  ~ParkerLease() {
    lock_pool();
    parker->next_free_ = free_list_;
    free_list_ = parker;
    pool_locked_ = false;
  }

  Parker* parker;

 private:
  // A spin lock, because a Mutex needs a Parker.
  static void lock_pool() {
    while (pool_locked_.exchange(true)) sched_yield();
  }

  static inline std::atomic<bool> pool_locked_;
  static inline Parker* free_list_;
};

Parker& Parker::current() {
  static thread_local const ParkerLease lease;
  return *lease.parker;
}

bool Parker::park(int64_t deadline) {
  if (!is_seeded_run()) return park_in_os(deadline);
  if (Scheduler::caller() != nullptr) return Scheduler::get().park(*this, deadline);
  return park_in_os(deadline == clock::forever ? deadline
                                               : clock::real_now() + (deadline - clock::now()));
}

void Parker::unpark() {
  unpark_in_os();
  if (!is_seeded_run()) return;
  Scheduler::caller() != nullptr ? Scheduler::get().unparked(*this) : Scheduler::get().post_news();
}

void Parker::unpark_from_signal_handler() {
  unpark_in_os();
  if (is_seeded_run()) Scheduler::get().post_news();
}

bool Parker::park_in_os(int64_t deadline) {
  if (state_.fetch_sub(1) == Permitted) return true;
  deadline = std::max<int64_t>(deadline, 0);
  const timespec until{deadline / nanos_per_second, deadline % nanos_per_second};
  const long result =
      syscall(SYS_futex, &state_, FUTEX_WAIT_BITSET_PRIVATE, Sleeping,
              deadline == clock::forever ? nullptr : &until, nullptr, FUTEX_BITSET_MATCH_ANY);
  const bool timed_out = result != 0 && errno == ETIMEDOUT;
  state_.exchange(Empty);
  return !timed_out;
}

void Parker::sleep_until_permitted() {
  state_--;
  while (state_ == Sleeping) syscall(SYS_futex, &state_, FUTEX_WAIT_PRIVATE, Sleeping, nullptr);
  state_ = Empty;
}

void Parker::unpark_in_os() {
  if (state_.exchange(Permitted) == Sleeping) syscall(SYS_futex, &state_, FUTEX_WAKE_PRIVATE, 1);
}

void Parker::yield() {
  if (Scheduler::caller() != nullptr) return Scheduler::get().yield();
  sched_yield();
}

}  // namespace cortado
