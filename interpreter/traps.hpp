// The slow paths: what the runtime does when the loop traps (dispatch.hpp).
#pragma once

#include "interpreter/dispatch.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {

// How the interpreter goes on after a trap.
struct Continuation {
  enum Kind : uint8_t { Run, Unwind, Exit };

  Kind kind;
  uint32_t handler = 0;  // for Run: where to start
};

inline Continuation run_from(const Registers& r) { return {Continuation::Run, r.ip->handler}; }

inline Continuation run_or_unwind(const Registers& r) {
  return r.thread->pending_exception != nullptr ? Continuation{Continuation::Unwind} : run_from(r);
}

// For the result of an operation's last step.
inline Continuation finished(Trap outcome, const Registers& r) {
  return outcome == Trap::Exit ? Continuation{Continuation::Exit} : run_from(r);
}

// `r` is the anchor's, and the thread is in the VM. An exception is either left pending, with the
// answer Unwind, or thrown as JavaException.
Continuation handle_trap(Trap trap, Registers& r);

// Runs the method of a frame at the stub CallNative or CallBuiltin, which may leave an exception
// pending or throw it. The frame stays.
Slot call_native(const Registers& r);

}  // namespace cortado
