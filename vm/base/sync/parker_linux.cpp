#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>

#include "vm/base/host.hpp"
#include "vm/base/memory/native_memory.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/base/sync/spin_lock.hpp"
#include "vm/base/units.hpp"

namespace cortado {

// Lends a Parker to a thread for its lifetime.
class ParkerLease {
 public:
  ParkerLease() {
    const MemoryTagScope tag(MemoryTag::Thread);
    pool_lock_.lock();
    parker = free_list_;
    if (parker != nullptr) free_list_ = parker->next_free_;
    pool_lock_.unlock();
    if (parker == nullptr) parker = new Parker;
  }

  ~ParkerLease() {
    pool_lock_.lock();
    parker->next_free_ = free_list_;
    free_list_ = parker;
    pool_lock_.unlock();
  }

  Parker* parker;

 private:
  // It yields to the OS alone: threads begin and end outside the schedule of a seeded run.
  static inline BasicSpinLock<sched_yield> pool_lock_;
  static inline Parker* free_list_;
};

Parker& Parker::current() {
  static thread_local const ParkerLease lease;
  return *lease.parker;
}

bool Parker::park(int64_t deadline) { return host().park(*this, deadline); }
void Parker::unpark() { host().unpark(*this); }
void Parker::unpark_from_signal_handler() { host().unpark_from_signal_handler(*this); }
void Parker::yield() { host().yield(); }

bool Host::park(Parker& parker, int64_t deadline) { return parker.park_in_os(deadline); }
void Host::unpark(Parker& parker) { parker.unpark_in_os(); }
void Host::unpark_from_signal_handler(Parker& parker) { parker.unpark_in_os(); }
void Host::yield() { sched_yield(); }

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

}  // namespace cortado
