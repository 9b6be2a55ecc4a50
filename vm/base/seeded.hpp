// The two duties that C++ code has towards a seeded run: to say when it does long work, and when it
// may block in a system call. On the real host (host.hpp) none of this does anything.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/base/host.hpp"

namespace cortado {

// Moves a virtual clock on, for work that is not made of bytecodes. It costs no ticks. Without it,
// a loop of such work would be very slow to reach a deadline.
inline void take_virtual_time(int64_t nanos) {
  if (host_traits().has_virtual_time) host().take_time(nanos);
}

// The same for work that would keep a real processor busy, so it uses up the caller's turn as well.
inline void take_time_for_work(int64_t nanos) {
  if (host_traits().has_virtual_time) host().take_time_for_work(nanos);
}

// For copying, filling or scanning this much memory. Call it from a builtin or from compiled code.
inline void take_time_for_bytes(size_t size) {
  constexpr size_t bytes_per_nano = 16;
  take_time_for_work(static_cast<int64_t>(size / bytes_per_nano));
}

// Put one around a system call that may block for long. In a seeded run the thread gives up its
// turn for the scope, in which it must touch nothing of the VM's.
class OutsideScope {
 public:
  explicit OutsideScope(OutsideReason reason) : had_turn_(host().go_outside(reason)) {}
  ~OutsideScope() {
    if (had_turn_) host().come_back();
  }
  OutsideScope(const OutsideScope&) = delete;
  OutsideScope& operator=(const OutsideScope&) = delete;

 private:
  bool had_turn_;
};

}  // namespace cortado
