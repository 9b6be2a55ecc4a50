#include "interpreter/loop/activation.hpp"

#include <new>

#include "interpreter/operations/calls.hpp"
#include "interpreter/unwinding.hpp"
#include "vm/runtime/exceptions.hpp"

namespace cortado {
namespace {

// If `step` throws a C++ exception, the answer is to unwind Java frames.
template <typename Step>
[[gnu::always_inline]] inline Continuation guarded(Step step) {
  return catch_as_pending(step, [] { return Continuation{Continuation::Unwind}; });
}

[[gnu::always_inline]] inline Continuation run_loop_and_slow_path(Registers& r, uint32_t handler) {
  r.thread->set_running_state(ThreadState::InJava);
  const SlowPath path = run_loop(r, handler);
  r.thread->set_running_state(ThreadState::InVm);
  return path == SlowPath::Exit ? Continuation{Continuation::Exit} : take_slow_path(path, r);
}

// The loop and the slow paths alternate until the first frame returns, or throws. `r` is the newest
// anchor's, so whoever walks this thread's stack during a slow path finds the right frames.
[[gnu::always_inline]] inline Outcome run_until_exit(Registers& r, Continuation next) {
  while (next.kind != Continuation::Exit) {
    if (next.kind == Continuation::Unwind) {
      if (!unwind(r)) return {0, true};
      next.handler = r.ip->handler;
    }
    next = guarded([&] { return run_loop_and_slow_path(r, next.handler); });
  }
  // A method without a result leaves sp where the stack may end.
  return {r.sp == r.thread->java_stack.base ? 0 : *r.sp, false};
}

// Compiled code calls native methods this way, and they have no use for the loop.
Outcome run_native(Registers& r) {
  Slot result = 0;
  const Continuation next = guarded([&] {
    result = call_native(r);
    return run_or_unwind(r);
  });
  return next.kind == Continuation::Unwind ? run_until_exit(r, next) : Outcome{result, false};
}

}  // namespace

Outcome run_frames(const Registers& newest, Continuation first) {
  AnchorScope scope(*newest.thread, newest.sp);
  scope.anchor.registers = newest;
  return run_until_exit(scope.anchor.registers, first);
}

Outcome run_method(JavaThread& thread, Method* method) {
  Slot* arguments = java_stack_top(thread) - method->argument_slots;
  Registers first{.thread = &thread};
  if (__builtin_frame_address(0) < thread.os_stack_limit ||
      operations::push_frame(first, method, arguments, frame_layout::return_sentinel, nullptr) !=
          SlowPath::None) {
    throw_object(new_stack_overflow_error());
  }
  AnchorScope scope(thread, first.sp);
  Registers& r = scope.anchor.registers;
  r.ip = first.ip;
  r.fp = first.fp;
  const bool is_native = r.ip->op == Op::CallNative || r.ip->op == Op::CallBuiltin;
  return is_native ? run_native(r) : run_until_exit(r, run_from(r));
}

}  // namespace cortado
