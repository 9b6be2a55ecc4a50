// The C++ functions that compiled code calls.
#pragma once

#include <new>

#include "codecache/code/stubs.hpp"
#include "interpreter/loop/activation.hpp"
#include "vm/runtime/exceptions.hpp"

namespace cortado {

// Runs in the VM, and may collect and throw. It finds its operands in the caller's saved registers.
using RuntimeFunction = Slot (*)(CompiledExit& exit);

namespace runtime_functions {

// The slow paths. Their operands are in rax and r11.
Slot new_instance(CompiledExit& exit);   // Klass
Slot new_array(CompiledExit& exit);      // Klass, length
Slot monitor_enter(CompiledExit& exit);  // object, frame
Slot monitor_exit(CompiledExit& exit);   // object or null for the newest, frame
Slot poll(CompiledExit& exit);
Slot end_turn(CompiledExit& exit);
Slot end_turn_without_poll(CompiledExit& exit);
Slot stop_at_line(CompiledExit& exit);
Slot stop_at_throw(CompiledExit& exit);  // exception

// These have one operand in each argument register.
Slot new_multi_array(CompiledExit& exit);     // rank << 32 | Klass, the lengths
Slot register_finalizer(CompiledExit& exit);  // object

// These only make the exception.
Slot null_pointer_error(CompiledExit& exit);
Slot division_error(CompiledExit& exit);
Slot index_error(CompiledExit& exit);  // index, length
Slot cast_error(CompiledExit& exit);   // object, Klass
Slot store_error(CompiledExit& exit);  // object

}  // namespace runtime_functions

// They neither throw nor stop, so they need no anchor and no PcRecord.
namespace leaf_functions {

extern const Builtin float_remainder;
extern const Builtin double_remainder;
extern const Builtin can_store;        // object, array
extern const Builtin try_copy_array;   // as System.arraycopy
extern const Builtin copy_primitives;  // the same without checks, and then an element's size
extern const Builtin set_store_site;   // a StoreSite
extern const Builtin strict_math;      // a JNI function, two doubles
extern const Builtin handle_target;    // of a MethodHandle, as a narrow Method
extern const Builtin member_target;    // of a MemberName
extern const Builtin move_locks;       // from one JavaFrame::id to another

}  // namespace leaf_functions

// Has the interpreter run the method that compiled code has called through the stub c2i.
Slot interpret_callee(CompiledExit& exit, JavaThread& thread);

// For an exception that the VM has made pending in a compiled frame, and so has no stop point.
void stop_at_pending_exception();

// The door from compiled code into the VM, as enter_vm is from native code. `body` gives the result
// for rax. Returns whether an exception is pending.
template <typename Body>
bool call_out(CompiledExit* exit, Body&& body) noexcept {
  JavaThread& thread = JavaThread::current();
  const AnchorScope anchor(thread, java_stack_top(thread), exit);
  thread.set_running_state(ThreadState::InVm);
  catch_as_pending([&] { exit->registers[result_register] = body(thread); },
                   stop_at_pending_exception);
  thread.set_running_state(ThreadState::InJava);
  return thread.pending_exception != nullptr;
}

}  // namespace cortado
