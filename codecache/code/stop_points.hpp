// Stop points: where compiled code lets a stepper look at it (-XX:+CompiledStopPoints).
//
// There is one before each line and each throw, in inlined methods too:
//
//       cmp  byte [wanted_stops.lines], 0
//       jne  slow      --->   call the ScheduleObserver (vm/seeded/scheduler.hpp), and go on
//
// Each has a PcRecord (debug_info.hpp), so the observer can walk the frame. With
// -XX:+KeepNamedLocals it finds there every local that is in scope.
//
// A stop point takes no tick, ends no turn and is no poll. The code is the same whether or not
// anybody asks it to stop, so a run that is stepped is the same as one that is not. HotSpot instead
// deoptimizes a method that has a breakpoint, and so changes what is being looked at.
#pragma once

namespace cortado {

// Only a ScheduleObserver sets these, while it has the turn.
struct WantedStops {
  bool lines = false;   // at_compiled_line
  bool throws = false;  // throwing
};

inline WantedStops wanted_stops;

}  // namespace cortado
