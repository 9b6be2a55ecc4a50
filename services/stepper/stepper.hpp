// The stepper's side inside the VM: it stops a seeded run where cortado-lab asks, and describes it.
//
// A debugger usually stops a JVM with a safepoint, which is no way to look at one. But in a seeded
// run only the thread with the turn is running, so when that thread waits, everything stands still:
//
//   the scheduler's hooks --+                      +--> a stop, as JSON --> cortado-lab
//                           +--> goal, breakpoints +
//   the stream of events ---+        met?          +<-- the next request <-- (wire.hpp)
//
// The invariant: looking never changes the run. The stepper spends no tick, posts no event, takes
// no identity hash and runs no Java code, and native memory tracking does not see its memory.
//
//   goal.hpp, breakpoints.hpp       where to stop
//   narrator.hpp, explanations.hpp  what to say there; heap_narrator.hpp for the collectors
//   witness.hpp, pictures/          what to show
//   following/                      who wrote what, for watchpoints and cards
#pragma once

namespace cortado::stepper {

// Takes up the channel, if cortado-lab has started this process. Call it before starting any other.
void connect();
// Once the scheduler has started. It does nothing unless connected.
void join_vm();

}  // namespace cortado::stepper
