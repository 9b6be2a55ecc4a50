// The loop that runs instructions, and how it hands over to the runtime.
//
// The loop does only what is common and quick. For all else, from a first call to an exception, an
// operation returns a Trap before it has changed anything. The loop saves its registers and ends,
// traps.cpp does the work with the whole runtime at hand, and the loop starts again. So the loop
// has almost no calls in it, and the compiler can keep its state in registers.
#pragma once

#include <cstdint>

#include "interpreter/frame_layout.hpp"
#include "interpreter/instruction.hpp"

namespace cortado {

enum class Trap : uint8_t {
  None,
  Exit,  // the frame that C++ called has returned; its result is at sp
  Poll,
  OutOfTicks,

  NullPointer,
  IndexOutOfBounds,
  DivideByZero,
  ClassCast,
  ArrayStore,
  StackOverflow,
  Throw,

  New,
  NewArray,
  NewMultiArray,
  RegisterFinalizer,
  MonitorEnter,
  MonitorExit,
  LockMethod,
  UnlockMethod,
  SelectMethod,

  Resolve,
  FailedLink,
  Observe,
  Decode,
  CallAbstract,
  CallNative,

  ReportCalls,
  ReportBackEdges,
  CallCompiled,
};

// Runs from the saved registers, starting at `first_handler`, until an operation traps. A builtin
// may throw JavaException through it.
Trap run_until_trap(Registers& saved, uint32_t first_handler);

uint32_t handler_of(Op op);
// Where to go on once the instruction's tick is paid for.
uint32_t handler_after_tick(Instruction& instruction);

// Chooses the handler for the first of these instructions: the longest superinstruction that fits.
void select_handler(std::span<Instruction> from);

inline constexpr size_t longest_superinstruction = 5;

}  // namespace cortado
