// The loop that runs instructions (loop/dispatch.cpp), and how it hands over to the runtime.
//
// The loop does only what is common and quick. For all else, from a first call to an exception, an
// operation returns the name of a SlowPath. The loop saves its registers and ends, slow_paths.cpp
// does the work with the whole runtime at hand, and the loop starts again. So the loop has almost
// no calls in it, and the C++ compiler can keep its state in machine registers.
//
// An operation that asks for a slow path leaves `ip`, `sp` and `fp` as they were before some whole
// instruction, nearly always its own. The collector and exceptions rely on that.
#pragma once

#include <cstdint>
#include <span>

#include "interpreter/frame_layout.hpp"
#include "interpreter/instruction.hpp"

namespace cortado {

enum class SlowPath : uint8_t {
  None,          // the operation is done, and the loop goes on
  Exit,          // the frame that C++ called has returned; its result is at sp
  Poll,          // the thread is asked to stop, as for a safepoint
  PollAtReturn,  // the same, in a return that has already paid its tick and been observed
  OutOfTicks,    // in a seeded run

  // An exception is to be thrown.
  NullPointer,
  IndexOutOfBounds,
  DivideByZero,
  ClassCast,
  ArrayStore,
  StackOverflow,
  Throw,

  // The quick way did not work, or there is none.
  New,
  NewArray,
  NewMultiArray,
  RegisterFinalizer,
  MonitorEnter,
  MonitorExit,
  LockMethod,
  UnlockMethod,
  SelectMethod,

  // The instruction or the method cannot simply be run.
  Resolve,
  FailedLink,
  Observe,
  Decode,
  CallAbstract,
  CallNative,

  // For compiled_tier.hpp.
  ReportCalls,
  ReportBackEdges,
  CallCompiled,
};

// How the interpreter goes on after a slow path.
struct Continuation {
  enum Kind : uint8_t { Run, Unwind, Exit };

  Kind kind;
  uint32_t handler = 0;  // for Run: where to start
};

// Runs from the saved registers, starting at `first_handler`, until an operation needs a slow path.
// A builtin may throw JavaException through it.
SlowPath run_loop(Registers& saved, uint32_t first_handler);

// The handler that runs this one operation, and pays no tick.
uint32_t handler_of(Op op);
// Where to go on once the instruction's tick is paid for.
uint32_t handler_after_tick(Instruction& instruction);

// Chooses the handler for the first of these instructions: the longest superinstruction that fits.
void select_handler(std::span<Instruction> from);

// For the stepper, in a seeded run. A breakpoint is a handler that asks for the slow path
// OutOfTicks however many are left, so all other instructions run at full speed.
void set_breakpoint(const Method& method, int bci, bool is_set);
bool has_breakpoint(const Instruction& instruction);
// If it is set, it hears of each method as soon as that has instructions.
inline void (*see_decoded)(const Method& method) = nullptr;

inline constexpr size_t longest_superinstruction = 5;

}  // namespace cortado
