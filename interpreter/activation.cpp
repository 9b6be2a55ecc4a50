#include "interpreter/activation.hpp"

#include <new>

#include "interpreter/operations/calls.hpp"
#include "interpreter/unwinding.hpp"
#include "vm/runtime/exceptions.hpp"

namespace cortado {
namespace {

Continuation run_to_next_trap(Registers& r, uint32_t handler) {
  try {
    r.thread->set_running_state(ThreadState::InJava);
    const Trap trap = run_until_trap(r, handler);
    r.thread->set_running_state(ThreadState::InVm);
    return trap == Trap::Exit ? Continuation{Continuation::Exit} : handle_trap(trap, r);
  } catch (const JavaException&) {
    // The throwable is already the thread's pending exception.
  } catch (const std::bad_alloc&) {
    set_native_memory_error();
  }
  return {Continuation::Unwind};
}

}  // namespace

std::optional<Slot> run_frames(const Registers& newest, Continuation first) {
  AnchorScope scope(newest);
  Registers& r = scope.anchor.registers;
  for (Continuation next = first; next.kind != Continuation::Exit;) {
    if (next.kind == Continuation::Unwind) {
      if (!unwind(r)) return std::nullopt;
      next.handler = r.ip->handler;
    }
    next = run_to_next_trap(r, next.handler);
  }
  // A method without a result leaves sp where the stack may end.
  return r.sp == r.thread->java_stack.base ? 0 : *r.sp;
}

std::optional<Slot> run_method(JavaThread& thread, Method* method) {
  Registers r{.thread = &thread};
  Slot* arguments = java_stack_top(thread) - method->argument_slots;
  if (__builtin_frame_address(0) < thread.os_stack_limit ||
      operations::push_frame(r, method, arguments, frame_layout::return_sentinel, nullptr) !=
          Trap::None) {
    throw_object(new_stack_overflow_error());
  }
  return run_frames(r, run_from(r));
}

}  // namespace cortado
