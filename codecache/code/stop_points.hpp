// Stop points: where compiled code lets a stepper look at it (-XX:+CompiledStopPoints).
//
// There is one before each line and each throw, in inlined methods too:
//
//       cmp  byte [wanted_stops.line(method, 21)], 0
//       jne  slow      --->   call the ScheduleObserver (vm/seeded/scheduler.hpp), and go on
//
// Each has a PcRecord (debug_info.hpp), so the observer can walk the frame. With
// -XX:+KeepNamedLocals it finds there every local that is in scope.
//
// A stop point takes no tick, ends no turn and is no poll. The code is the same whether or not
// anybody asks it to stop, so a run that is stepped is the same as one that is not. HotSpot instead
// deoptimizes a method that has a breakpoint, and so changes what is being looked at.
#pragma once

#include <array>
#include <cstdint>

namespace cortado {

struct Method;

// Only a ScheduleObserver sets these, while it has the turn.
struct WantedStops {
  // For at_compiled_line. A line finds its flag by hashing, so a breakpoint slows down hardly any
  // other. Where two share a flag, the observer is called in vain.
  std::array<bool, 4093> lines{};
  bool throws = false;  // throwing

  bool& line(const Method& method, int number) {
    return lines[(reinterpret_cast<uintptr_t>(&method) + number) % lines.size()];
  }
};

inline WantedStops wanted_stops;

}  // namespace cortado
