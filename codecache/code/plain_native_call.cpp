#include "codecache/code/plain_native_call.hpp"

#include "codecache/code/runtime_functions.hpp"
#include "interpreter/operations/calls.hpp"
#include "vm/jdk/jni/register_call_x86.hpp"

namespace cortado {
namespace {

// `frame` is the method's, just pushed. Its locals begin at `locals`, and are still to be filled.
Slot call_in_frame(CompiledExit& exit, const Method& method, void* function, const Registers& frame,
                   Slot* locals) {
  JavaThread& thread = *frame.thread;
  AnchorScope scope(thread, frame.sp);
  scope.anchor.registers.ip = frame.ip;
  scope.anchor.registers.fp = frame.fp;
  const LocalReferences::CallScope references(thread.jni->locals);

  const auto copy_to_frame = [&](int local) { return locals[-local] = exit.argument(local); };
  const NativeCall& call = *method.native_call;
  Slot words[jni::argument_registers];
  call.gather_arguments(words, *thread.jni, method, locals, copy_to_frame);

  thread.become_safe(ThreadState::InNative);
  const uint64_t result = jni::call_in_registers(function, words, call.result_type);
  thread.leave_safe_state();
  return thread.pending_exception != nullptr ? 0 : call.java_result(result);
}

}  // namespace

[[gnu::flatten]] bool call_plain_native(CompiledExit* exit, Method* method) noexcept {
  return call_out(exit, [&](JavaThread& thread) {
    Slot* top = java_stack_top(thread);
    void* function = method->native_function;
    Registers frame{.thread = &thread};
    // The general way knows what to do after UnregisterNatives, and when a stack is full.
    if (function == nullptr || __builtin_frame_address(0) < thread.os_stack_limit ||
        operations::push_frame(frame, method, top - method->argument_slots,
                               frame_layout::return_sentinel, nullptr) != SlowPath::None) {
      return interpret_callee(*exit, thread);
    }
    const Slot result = call_in_frame(*exit, *method, function, frame, top - 1);
    // An exception leaves this frame as it leaves any other.
    if (thread.pending_exception != nullptr)
      run_frames({frame.ip, frame.sp, frame.fp, &thread}, {Continuation::Unwind});
    return result;
  });
}

}  // namespace cortado
