// The one way in which a thread of the VM blocks.
//
// Each OS thread has a Parker with a single permit. `unpark` grants it; `park` takes it, sleeping
// until it is there. So a wake-up that comes before the sleep is not lost. Mutexes, monitors,
// sleep and safepoints are all built on it, and share the permit. Hence the rule:
//
//   park may return for no reason. Call it in a loop that tests what you are waiting for.
//
// Parkers are recycled and never freed, so unparking a thread that has just ended is harmless.
#pragma once

#include <atomic>
#include <cstdint>

#include "vm/base/clock.hpp"

namespace cortado {

class Parker {
 public:
  static Parker& current();

  // Only the owner parks. Returns false if the deadline passed.
  bool park(int64_t deadline = clock::forever);
  void unpark();

  // Offers the processor to another thread.
  static void yield();

 private:
  friend class ParkerLease;
  enum State : int32_t { Sleeping = -1, Empty = 0, Permitted = 1 };

  std::atomic<int32_t> state_ = Empty;
  Parker* next_free_ = nullptr;
};

}  // namespace cortado
