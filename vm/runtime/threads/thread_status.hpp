// What a thread is doing as the program sees it, in Thread.getState and in a thread dump.
//
// This is not the ThreadState that safepoints go by. A thread in a socket read is Runnable here and
// safe there; one that stands at a safepoint is Runnable here and Blocked there.
#pragma once

#include <cstdint>

namespace cortado {

// The values are those of the field Thread.threadStatus, which are JVMTI's sets of bits.
enum class ThreadStatus : int32_t {
  New = 0,
  Terminated = 0x2,
  Runnable = 0x5,
  Sleeping = 0xe1,
  InObjectWait = 0x191,
  InObjectWaitTimed = 0x1a1,
  Parked = 0x291,
  ParkedTimed = 0x2a1,
  BlockedOnMonitor = 0x401,
};

constexpr bool is_waiting(ThreadStatus status) { return (static_cast<int>(status) & 0x80) != 0; }
constexpr bool is_parked(ThreadStatus status) { return (static_cast<int>(status) & 0x200) != 0; }

struct StatusTally {
  int64_t count = 0;
  int64_t nanos = 0;
};

// A thread's status, with how often and how long it has been held up, as ThreadInfo reports them.
struct StatusHistory {
  ThreadStatus current = ThreadStatus::Runnable;
  int64_t since = 0;
  StatusTally blocked;
  StatusTally waited;

  // Adds the time in the current status so far.
  void settle(int64_t now) {
    if (StatusTally* tally = tally_of(current)) tally->nanos += now - since;
    since = now;
  }

  void change(ThreadStatus next, int64_t now) {
    settle(now);
    if (StatusTally* beginning = tally_of(next)) beginning->count++;
    current = next;
  }

 private:
  StatusTally* tally_of(ThreadStatus status) {
    if (status == ThreadStatus::BlockedOnMonitor) return &blocked;
    return is_waiting(status) ? &waited : nullptr;
  }
};

}  // namespace cortado
