// The one way in which a thread of the VM blocks.
//
// Each OS thread has a Parker with a single permit. `unpark` grants it; `park` takes it, sleeping
// until it is there. So a wake-up that comes before the sleep is not lost. Mutexes, monitors,
// sleep and safepoints are all built on it, and share the permit. Hence the rule:
//
//   park may return for no reason. Call it in a loop that tests what you are waiting for.
//
// Parkers are recycled and never freed, so unparking a thread that has just ended is harmless.
//
// The host (vm/base/host.hpp) puts a thread to sleep and wakes it: Linux, or in a seeded run the
// Scheduler.
#pragma once

#include <atomic>
#include <cstdint>

#include "vm/base/os/clock.hpp"

namespace cortado {

struct ScheduledThread;

class Parker {
 public:
  static Parker& current();

  // Only the owner parks. Returns false if the deadline passed.
  bool park(int64_t deadline = clock::forever);
  void unpark();
  void unpark_from_signal_handler();

  // Offers the processor to another thread.
  static void yield();

 private:
  friend class Host;
  friend class ParkerLease;
  friend class Scheduler;
  enum State : int32_t { Sleeping = -1, Empty = 0, Permitted = 1 };

  bool park_in_os(int64_t deadline);
  void unpark_in_os();
  void sleep_until_permitted();
  bool has_permit() const { return state_ == Permitted; }
  bool take_permit() { return state_.exchange(Empty) == Permitted; }

  ScheduledThread* waiter_ = nullptr;
  std::atomic<int32_t> state_ = Empty;
  Parker* next_free_ = nullptr;
};

}  // namespace cortado
