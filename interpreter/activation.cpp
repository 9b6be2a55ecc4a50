#include "interpreter/activation.hpp"

#include <new>

#include "interpreter/operations/calls.hpp"
#include "interpreter/unwinding.hpp"
#include "vm/runtime/exceptions.hpp"

namespace cortado {
namespace {

// Turns a C++ exception from `step` into unwinding Java frames.
template <typename Step>
[[gnu::always_inline]] inline Continuation guarded(Step step) {
  try {
    return step();
  } catch (const JavaException&) {
    // The throwable is already the thread's pending exception.
  } catch (const std::bad_alloc&) {
    set_native_memory_error();
  }
  return {Continuation::Unwind};
}

[[gnu::always_inline]] inline Continuation run_to_next_trap(Registers& r, uint32_t handler) {
  r.thread->set_running_state(ThreadState::InJava);
  const Trap trap = run_until_trap(r, handler);
  r.thread->set_running_state(ThreadState::InVm);
  return trap == Trap::Exit ? Continuation{Continuation::Exit} : handle_trap(trap, r);
}

// `r` is the newest anchor's.
[[gnu::always_inline]] inline Outcome run_until_exit(Registers& r, Continuation next) {
  while (next.kind != Continuation::Exit) {
    if (next.kind == Continuation::Unwind) {
      if (!unwind(r)) return {0, true};
      next.handler = r.ip->handler;
    }
    next = guarded([&] { return run_to_next_trap(r, next.handler); });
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
          Trap::None) {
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
