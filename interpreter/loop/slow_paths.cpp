#include "interpreter/loop/slow_paths.hpp"

#include <vector>

#include "interpreter/compiled_tier.hpp"
#include "interpreter/debug/bytecode_tracer.hpp"
#include "interpreter/debug/omitted_root.hpp"
#include "interpreter/operations/calls.hpp"
#include "interpreter/operations/objects.hpp"
#include "interpreter/quickening.hpp"
#include "interpreter/unwinding.hpp"
#include "vm/base/check.hpp"
#include "vm/classfile/bytecode/type_flow.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/verifier/verifier.hpp"
#include "vm/jdk/jni/native_call.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado {
namespace {

using operations::consume;
using operations::peek;
using operations::produce;

// Runs the current instruction as `op`, without stopping to observe it again.
Continuation run_as(Op op) { return {Continuation::Run, handler_of(op)}; }

Continuation raise(const Registers& r, Object* exception) {
  r.thread->pending_exception = exception;
  return {Continuation::Unwind};
}

// The slots that lie above an array access's index: the value, if it is a store.
int stored_slots(Op op) {
  switch (op) {
    case Op::PutElementBoolean:
    case Op::PutElementChar:
    case Op::PutElementByte:
    case Op::PutElementShort:
    case Op::PutElementInt:
    case Op::PutElementRef: return 1;
    case Op::PutElementLong: return 2;
    default: return 0;
  }
}

Object* index_error(const Registers& r) {
  const int value_slots = stored_slots(r.ip->op);
  return new_index_error(peek<int32_t>(r, value_slots), peek<Array*>(r, value_slots + 1)->length());
}

Array* allocate_multi_array(const Registers& r) {
  std::vector<int32_t> lengths;
  for (int depth = r.ip->b - 1; depth >= 0; depth--) lengths.push_back(peek<int32_t>(r, depth));
  return new_multi_array(r.ip->pointer_a<Klass>(), lengths);
}

void check_receiver(const Instruction& call, const Klass* receiver) {
  if (call.op != Op::InvokeSubinterface && call.op != Op::InvokeFromInterface) return;
  const Klass* interface = call.pointer_b<Klass>();
  if (receiver->is_subtype_of(interface)) return;
  if (call.op == Op::InvokeSubinterface) throw_not_implemented_by(receiver, interface);
  throw_new(errors::illegal_access,
            "Receiver class {} must be the current class or a subtype of interface {}",
            receiver->external_name(), interface->external_name());
}

// Selection throws, or fills in the receiver's itable so that the instruction can start again. Only
// a method that is not public stays out of the itable, and has to be called from here.
Continuation select_for_call(Registers& r) {
  const bool is_linker = r.ip->op == Op::CallLinker;
  Method* resolved = is_linker ? operations::linker_target(r.frame()) : r.ip->pointer_a<Method>();
  const Slot receiver = is_linker ? *r.frame().local(0) : r.sp[resolved->argument_slots - 1];
  Klass* klass = from_slot<Object*>(receiver)->klass();
  check_receiver(*r.ip, klass);
  Method* target = select_for_running_call(klass, resolved);
  if (target->access.is_public()) return run_as(r.ip->op);
  const SlowPath path =
      is_linker ? operations::replace_linker(r, target) : operations::call(r, target);
  return path == SlowPath::None ? run_from(r) : take_slow_path(path, r);
}

Instruction* decode_on_first_call(Method& method) {
  try {
    decode_once(method);
  } catch (const InvalidBytecode& invalid) {
    throw_new(errors::verify, "In {} at bytecode {}: {}", method.declaration(), invalid.bci,
              invalid.problem);
  }
  // Only the stub is replaced: by now the entry may lead to compiled code.
  Instruction* stub = entry_stub(Op::Decode);
  method.entry.compare_exchange_strong(stub, method.decoded.load()->instructions.data());
  return method.entry;
}

Continuation report_calls(Registers& r) {
  Method& method = *r.frame().method();
  r.ip->b = CompiledTier::current->calls_per_report;
  CompiledTier::current->count_calls(method);
  // If there is code by now, this very call can use it.
  Instruction* entry = method.entry;
  r.ip = entry->op == Op::CallCompiled ? entry : r.ip + 1;
  return run_from(r);
}

Continuation report_back_edges(Registers& r) {
  r.ip->b = CompiledTier::current->back_edges_per_report;
  r.ip = r.ip->pointer_a<Instruction>();
  if (r.thread->has_poll_request()) r.thread->answer_poll();
  return CompiledTier::current->count_back_edges(r);
}

Continuation return_from_native(Registers& r, Slot result) {
  if (r.thread->pending_exception != nullptr) return {Continuation::Unwind};
  return finished(operations::return_from_stub(r, result), r);
}

}  // namespace

// Threads may race here. Each decodes for itself, and all use the code that was stored first.
void decode_once(Method& method) {
  if (method.decoded != nullptr) return;
  // The collector relies on what the type flow finds, so code that confuses it must never run, even
  // under -Xverify:none.
  if (is_unverified_on_request(*method.holder)) const TypeFlow checked(method);
  DecodedMethod* none = nullptr;
  const bool is_observed = is_traced(method) || omitted_root::is_in(method);
  method.decoded.compare_exchange_strong(none, decode(method, is_observed));
  if (see_decoded != nullptr) see_decoded(method);
}

Slot call_native(const Registers& r) {
  const InterpretedFrame frame = r.frame();
  Method* method = frame.method();
  const bool locks = method->access.is_synchronized();
  if (locks) vm().monitors->enter(operations::monitor_of(frame), r.fp);
  const Slot result = method->builtin != nullptr ? method->builtin(frame.local(0))
                                                 : call_native_method(method, frame.local(0));
  if (locks && r.thread->pending_exception == nullptr) release_locks(r);
  return result;
}

// Most cases end in one of three ways: `raise` throws, `finished` completes the instruction here,
// and `run_as` or `run_from` lets the loop try it again.
Continuation take_slow_path(SlowPath path, Registers& r) {
  switch (path) {
    case SlowPath::None: break;
    case SlowPath::Exit: return {Continuation::Exit};
    case SlowPath::Poll: r.thread->answer_poll(); return run_from(r);
    // From its start, the return would be traced twice, and stop twice at a breakpoint.
    case SlowPath::PollAtReturn: r.thread->answer_poll(); return run_as(r.ip->op);
    case SlowPath::OutOfTicks:
      if (r.ip->costs_tick) {
        take_tick_for_bytecode(r, [&] { return has_breakpoint(*r.ip); });
      } else {
        announce_free_bytecode(r);
      }
      return {Continuation::Run, handler_after_tick(*r.ip)};

    case SlowPath::NullPointer: return raise(r, new_throwable(errors::null_pointer));
    case SlowPath::IndexOutOfBounds: return raise(r, index_error(r));
    case SlowPath::DivideByZero: return raise(r, new_division_error());
    case SlowPath::ClassCast:
      return raise(r, new_cast_error(peek<Object*>(r)->klass(), r.ip->pointer_a<Klass>()));
    case SlowPath::ArrayStore: return raise(r, new_store_error(peek<Object*>(r)->klass()));
    case SlowPath::StackOverflow: return raise(r, new_stack_overflow_error());
    case SlowPath::Throw:
      return raise(r, *r.sp != 0 ? peek<Object*>(r) : new_throwable(errors::null_pointer));

    case SlowPath::New: return finished(produce(r, 0, new_instance(r.ip->pointer_a<Klass>())), r);
    case SlowPath::NewArray:
      return finished(produce(r, 1, new_array(r.ip->pointer_a<Klass>(), peek<int32_t>(r))), r);
    case SlowPath::NewMultiArray: return finished(produce(r, r.ip->b, allocate_multi_array(r)), r);
    case SlowPath::RegisterFinalizer:
      register_finalizer(peek<Object*>(r));
      return finished(consume(r, 1), r);
    case SlowPath::MonitorEnter:
      vm().monitors->enter(peek<Object*>(r), r.fp);
      return finished(consume(r, 1), r);
    case SlowPath::MonitorExit:
      exit_monitor_of_frame(peek<Object*>(r), r.fp);
      return finished(consume(r, 1), r);
    case SlowPath::LockMethod:
      vm().monitors->enter(operations::monitor_of(r.frame()), r.fp);
      return finished(consume(r, 0), r);
    case SlowPath::UnlockMethod:
      if (release_locks(r) != r.ip->a) throw_new(errors::illegal_monitor_state);
      return finished(consume(r, 0), r);
    case SlowPath::SelectMethod: return select_for_call(r);

    case SlowPath::Resolve: return run_as(quicken(r));
    case SlowPath::FailedLink: repeat_linkage_error(r.ip->pointer_a<Object*>());
    case SlowPath::Observe:
      if (is_traced(*r.frame().method())) trace_bytecode(r);
      omitted_root::before_bytecode(r);
      return run_as(r.ip->op);
    case SlowPath::Decode: r.ip = decode_on_first_call(*r.frame().method()); return run_from(r);
    case SlowPath::CallAbstract:
      select_method(from_slot<Object*>(*r.frame().local(0))->klass(), r.frame().method());
      throw_new(errors::abstract_method, "'{}'", r.frame().method()->declaration());
    case SlowPath::CallNative: return return_from_native(r, call_native(r));

    case SlowPath::ReportCalls: return report_calls(r);
    case SlowPath::ReportBackEdges: return report_back_edges(r);
    case SlowPath::CallCompiled: return CompiledTier::current->call_compiled(r);
  }
  fatal("the loop ended without asking for a slow path");
}

}  // namespace cortado
