// The slow paths: what the runtime does when the loop cannot go on by itself (dispatch.hpp).
#pragma once

#include "interpreter/dispatch.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {

inline Continuation run_from(const Registers& r) { return {Continuation::Run, r.ip->handler}; }

inline Continuation run_or_unwind(const Registers& r) {
  return r.thread->pending_exception != nullptr ? Continuation{Continuation::Unwind} : run_from(r);
}

// For the result of an operation's last step.
inline Continuation finished(SlowPath outcome, const Registers& r) {
  return outcome == SlowPath::Exit ? Continuation{Continuation::Exit} : run_from(r);
}

// `r` is the anchor's, and the thread is in the VM. An exception is either left pending, with the
// answer Unwind, or thrown as JavaException.
Continuation take_slow_path(SlowPath path, Registers& r);

// Does nothing if the method has been decoded. Throws InvalidBytecode.
void decode_once(Method& method);

// Runs the method of a frame at the stub CallNative or CallBuiltin, which may leave an exception
// pending or throw it. The frame stays.
Slot call_native(const Registers& r);

}  // namespace cortado
