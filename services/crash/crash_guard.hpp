// The machinery under the crash report: signals, stacks and a watchdog (see crash_report.hpp).
#pragma once

#include <span>

#include "vm/base/function_ref.hpp"

namespace cortado {

struct Crash {
  int signal;
  int sender;                     // the id of the process that sent the signal, or 0 for a fault
  const void* address;            // that a fault touched
  std::span<const void*> frames;  // the interrupted instruction, then return addresses
};

// After a fatal signal, `report` runs once, on the thread that got it. Then the process aborts.
void handle_fatal_signals(void (*report)(const Crash&));

// Calls `is_stuck` in a signal handler on whichever thread is running, each time that the process
// has used this much processor time. If it says yes, that is a crash with SIGPROF. Running out of
// `ulimit -t` becomes one too, with SIGXCPU.
void watch_processor_time(int millis_per_tick, bool (*is_stuck)());

// For `report`, which does all its work through this. Returns false if `step` faulted, threw or
// took too long, and was abandoned. Calls do not nest.
bool attempt(FunctionRef<void()> step, unsigned seconds = 3);

}  // namespace cortado
