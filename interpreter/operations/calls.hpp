// Operations that push and pop frames (interpreter/frame_layout.hpp).
//
// Every call ends in push_frame, and every return in pop_frame. The invoke operations differ only
// in how they find the method. On a first reading, stop after invoke_interface: the rest is for
// rare calls, methods written in C++, and method handles.
#pragma once

#include "interpreter/operations/values.hpp"
#include "vm/classfile/linking/resolution.hpp"
#include "vm/jdk/accelerators/accelerators.hpp"
#include "vm/jdk/invoke/method_handles.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado::operations {

// Builds a frame below the arguments, whose last one is at `arguments`, and goes to its entry.
CORTADO_OPERATION push_frame(Registers& r, Method* method, Slot* arguments, Slot return_address,
                             Slot* caller_fp) {
  const InterpretedFrame frame =
      InterpretedFrame::below(arguments + method->argument_slots, method);
  // One check covers the deepest that the operand stack can get, so no push needs its own.
  if (frame.fp - method->max_stack < r.thread->java_stack.limit) [[unlikely]]
    return SlowPath::StackOverflow;
  frame.write_header(method, return_address, caller_fp);
  r.fp = frame.fp;
  r.sp = r.frame().empty_sp();
  r.ip = method->entry.load(std::memory_order_relaxed);
  return SlowPath::None;
}

// The callee will return to the instruction after this one.
CORTADO_OPERATION call(Registers& r, Method* method) {
  return push_frame(r, method, r.sp, to_slot(r.ip + 1), r.fp);
}

// Leaves `result` in place of the arguments. `caller_sp` is where they began.
CORTADO_OPERATION pop_frame(Registers& r, Slot* caller_sp, int result_slots, Slot result) {
  const InterpretedFrame frame = r.frame();
  // The header is read first: the result may be written over it.
  const bool exits = frame.is_called_from_outside();
  r.ip = from_slot<Instruction*>(frame.return_address());
  r.fp = frame.saved_fp();
  r.sp = caller_sp - result_slots;
  if (result_slots > 0) *r.sp = result;
  if (exits) [[unlikely]]
    return SlowPath::Exit;
  return SlowPath::None;
}

// a: the caller's sp, in slots from fp. b: the bits of the result that its type keeps.
// A thread must notice soon that it is asked to stop (a "poll"). Loops poll when they jump back. A
// recursion can run for long without any loop, so returns poll too.
template <int Slots>
CORTADO_OPERATION return_slots(Registers& r) {
  if (r.thread->has_poll_request()) [[unlikely]]
    return SlowPath::PollAtReturn;
  const Slot mask = Slots == 1 ? static_cast<Slot>(int64_t{r.ip->b}) : ~Slot{0};
  return pop_frame(r, r.fp + r.ip->a, Slots, *r.sp & mask);
}

// a: the Method
CORTADO_OPERATION invoke_static(Registers& r) { return call(r, r.ip->pointer_a<Method>()); }

// For an instance method that needs no selection, such as a constructor or a private one.
// a: the Method. b: the receiver's depth, which is how many slots were pushed after `this`.
CORTADO_OPERATION invoke_direct(Registers& r) {
  if (peek<Object*>(r, r.ip->b) == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  return call(r, r.ip->pointer_a<Method>());
}

// a: the index in the vtable, which is the same in every subclass. b: the receiver's depth.
CORTADO_OPERATION invoke_virtual(Registers& r) {
  const auto* receiver = peek<Object*>(r, r.ip->b);
  if (receiver == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  return call(r, receiver->klass()->vtable[r.ip->a]);
}

// Unrelated classes implement an interface, so its methods have no common index in their vtables.
// The receiver's class has a table for each interface (the itable), whose rows the slow path fills
// in on first use. a: the interface's Method. b: the receiver's depth.
CORTADO_OPERATION invoke_interface(Registers& r) {
  const auto* receiver = peek<Object*>(r, r.ip->b);
  if (receiver == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  const Method* resolved = r.ip->pointer_a<Method>();
  const ItableEntry* entry = receiver->klass()->itable_entry(resolved->holder);
  if (entry == nullptr) [[unlikely]]
    return SlowPath::SelectMethod;
  Method* target = entry->methods[resolved->vtable_index].load(std::memory_order_relaxed);
  if (target == nullptr) [[unlikely]]
    return SlowPath::SelectMethod;
  return call(r, target);
}

// A shortcut is C++ that does a library method's common case without a frame. If it declines, as it
// does for a null receiver, the method is called. Operands as for invoke_static or invoke_direct.
CORTADO_OPERATION invoke_shortcut(Registers& r) {
  auto* method = r.ip->pointer_a<Method>();
  const Slot answer = method->shortcut(r.sp + method->argument_slots - 1);
  if (answer == 0) [[unlikely]]
    return method->is_static() ? invoke_static(r) : invoke_direct(r);
  if (method->result_type == BasicType::Void) return consume(r, method->argument_slots);
  return produce(r, method->argument_slots, answer & ~Answer::tag);
}

// b: the interface that the receiver must implement. If it does not, the slow path throws.
CORTADO_OPERATION check_implements(const Registers& r, const Object* receiver) {
  if (receiver == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  if (receiver->klass()->itable_entry(r.ip->pointer_b<Klass>()) == nullptr) [[unlikely]]
    return SlowPath::SelectMethod;
  return SlowPath::None;
}

// For a method that is not in the itable of the interface which the call names. b: that interface.
CORTADO_OPERATION invoke_subinterface(Registers& r) {
  auto* resolved = r.ip->pointer_a<Method>();
  const auto* receiver = peek<Object*>(r, resolved->argument_slots - 1);
  if (const SlowPath path = check_implements(r, receiver); path != SlowPath::None) return path;
  Method* target = select_method_quickly(receiver->klass(), resolved);
  if (target == nullptr) [[unlikely]]
    return SlowPath::SelectMethod;
  return call(r, target);
}

// An interface's invokespecial. The verifier lets any object pass for an interface, so nothing has
// shown yet that the receiver is of the caller's type. a: the Method. b: the caller's interface.
CORTADO_OPERATION invoke_from_interface(Registers& r) {
  auto* target = r.ip->pointer_a<Method>();
  const auto* receiver = peek<Object*>(r, target->argument_slots - 1);
  if (const SlowPath path = check_implements(r, receiver); path != SlowPath::None) return path;
  return call(r, target);
}

// For invokedynamic. a: the Method. b: the root of its "appendix", an extra last argument that
// linking chose (vm/jdk/invoke/method_handles.hpp). It may lie one slot beyond max_stack.
CORTADO_OPERATION invoke_with_appendix(Registers& r) {
  r.sp[-1] = to_slot(*r.ip->pointer_b<Object*>());
  return push_frame(r, r.ip->pointer_a<Method>(), r.sp - 1, to_slot(r.ip + 1), r.fp);
}

CORTADO_OPERATION invoke_handle(Registers& r) {
  const int handle_depth = r.ip->pointer_a<Method>()->argument_slots - 2;
  if (peek<Object*>(r, handle_depth) == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  return invoke_with_appendix(r);
}

// Object's constructor is empty, but an object becomes finalizable by getting this far.
CORTADO_OPERATION init_object(Registers& r) {
  if (peek<Object*>(r)->klass()->has_finalizer) [[unlikely]]
    return SlowPath::RegisterFinalizer;
  return consume(r, 1);
}

// A method's first instruction. b: how many more times until the compiled tier is told.
CORTADO_OPERATION count_call(Registers& r) {
  if (--r.ip->b <= 0) [[unlikely]]
    return SlowPath::ReportCalls;
  return consume(r, 0);
}

// A stub is shared by many methods, so it has no operand that says where the caller's sp is.
CORTADO_OPERATION return_from_stub(Registers& r, Slot result) {
  return pop_frame(r, r.frame().caller_sp(), info(r.frame().method()->result_type).slots, result);
}

// A builtin is a method that the VM implements in C++. They are too frequent to leave the loop for.
// One may collect or throw, so the registers are saved first, as they are for a slow path.
CORTADO_OPERATION call_builtin(Registers& r) {
  Registers& saved = r.thread->anchor->registers;
  saved.ip = r.ip;
  saved.sp = r.sp;
  saved.fp = r.fp;
  r.thread->set_running_state(ThreadState::InVm);
  const Slot result = r.frame().method()->builtin(r.frame().local(0));
  r.thread->set_running_state(ThreadState::InJava);
  return return_from_stub(r, result);
}

// The method that a Linker's frame names, before any selection by receiver.
[[gnu::always_inline]] inline Method* linker_target(InterpretedFrame frame) {
  const Method* linker = frame.method();
  if (linker->linker == Linker::InvokeBasic)
    return target_of_method_handle(from_slot<Object*>(*frame.local(0)));
  return target_of_member_name(from_slot<Object*>(*frame.local(linker->argument_slots - 1)));
}

// A tail call: the target's frame takes the place of the Linker's, without the MemberName.
CORTADO_OPERATION replace_linker(Registers& r, Method* target) {
  const InterpretedFrame frame = r.frame();
  return push_frame(r, target, frame.caller_sp() - target->argument_slots, frame.return_address(),
                    frame.saved_fp());
}

CORTADO_OPERATION call_linker(Registers& r) {
  const InterpretedFrame frame = r.frame();
  const Linker linker = frame.method()->linker;
  const auto* receiver = from_slot<Object*>(*frame.local(0));
  if (linker != Linker::ToStatic && receiver == nullptr) [[unlikely]]
    return SlowPath::NullPointer;
  Method* target = linker_target(frame);
  if (linker == Linker::ToVirtual || linker == Linker::ToInterface)
    target = select_method_quickly(receiver->klass(), target);
  if (target == nullptr) [[unlikely]]
    return SlowPath::SelectMethod;
  return replace_linker(r, target);
}

}  // namespace cortado::operations
