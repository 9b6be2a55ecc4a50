// One run of the interpreter's loop, from a call that came from outside it until that call returns.
#pragma once

#include "interpreter/loop/slow_paths.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {

// Keeps an anchor on its thread for a scope. The registers come one by one: to copy a struct that
// was just written, the processor would wait longer than the rest of a crossing takes.
class AnchorScope {
 public:
  AnchorScope(JavaThread& thread, Slot* sp, CompiledExit* compiled = nullptr)
      : anchor{thread.anchor, {.sp = sp, .thread = &thread}, compiled} {
    thread.anchor = &anchor;
  }
  ~AnchorScope() { anchor.registers.thread->anchor = anchor.previous; }
  AnchorScope(const AnchorScope&) = delete;
  AnchorScope& operator=(const AnchorScope&) = delete;

  FrameAnchor anchor;
};

// New frames go below this.
inline Slot* java_stack_top(const JavaThread& thread) {
  return thread.anchor != nullptr ? thread.anchor->registers.sp : thread.java_stack.base;
}

// How a run ended. If it threw, the exception is pending and the result is 0.
struct Outcome {
  Slot result;
  bool threw;
};

// Both are called in the VM.

// Runs frames that are already on the Java stack, the oldest of which has return_sentinel.
Outcome run_frames(const Registers& newest, Continuation first);
// Calls a method whose arguments have just been put below java_stack_top. If there is no room for
// it, this throws.
Outcome run_method(JavaThread& thread, Method* method);

}  // namespace cortado
