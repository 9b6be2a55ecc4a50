// What most code needs to know about seeded runs. The mechanism is in scheduler.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cortado {

namespace detail {
inline bool is_seeded = false;
}

// It is settled before the Vm is made, and never changes afterwards.
inline bool is_seeded_run() { return detail::is_seeded; }

// Moves a seeded run's clock on, for work that is not made of bytecodes. It costs no ticks. Without
// it, a loop of such work would be very slow to reach a deadline.
void take_virtual_time(int64_t nanos);
// The same for work that would keep a real processor busy, so it uses up the caller's turn as well.
void take_time_for_work(int64_t nanos);

// For copying, filling or scanning this much memory. Call it from a builtin or from compiled code.
inline void take_time_for_bytes(size_t size) {
  constexpr size_t bytes_per_nano = 16;
  if (is_seeded_run()) take_time_for_work(static_cast<int64_t>(size / bytes_per_nano));
}

// What a thread has left the schedule for.
enum class Errand : uint8_t {
  Input,    // it reads standard input; how long that takes is hidden from the program if it can be
  Other,    // a socket, a child process: an idle clock follows real time until it is back
  Unknown,  // the program's own native code: the turn is kept for it for a second or two
  Listening,  // a service waits for a client that may never come, so the run can still be stuck
};
inline constexpr size_t errand_count = 4;

// Put one around a system call that may block for long. In a seeded run the thread gives up its
// turn for the scope, in which it must touch nothing of the VM's. Otherwise it does nothing.
class OutsideScope {
 public:
  explicit OutsideScope(Errand errand);
  ~OutsideScope();
  OutsideScope(const OutsideScope&) = delete;
  OutsideScope& operator=(const OutsideScope&) = delete;

 private:
  bool had_turn_;
};

}  // namespace cortado
