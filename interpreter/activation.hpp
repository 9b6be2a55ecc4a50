// One run of the interpreter's loop, from a call that came from outside it until that call returns.
#pragma once

#include <optional>

#include "interpreter/traps.hpp"
#include "vm/runtime/java_thread.hpp"

namespace cortado {

// Keeps an anchor on its thread for a scope.
class AnchorScope {
 public:
  explicit AnchorScope(const Registers& registers, CompiledExit* compiled = nullptr)
      : anchor{registers.thread->anchor, registers, compiled} {
    registers.thread->anchor = &anchor;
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

// Both are called in the VM, and give nothing if they end in an exception, which is then pending.

// Runs frames that are already on the Java stack, the oldest of which has return_sentinel.
std::optional<Slot> run_frames(const Registers& newest, Continuation first);
// Calls a method whose arguments have just been put below java_stack_top. If there is no room for
// it, this throws.
std::optional<Slot> run_method(JavaThread& thread, Method* method);

}  // namespace cortado
