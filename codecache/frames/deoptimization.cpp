#include "codecache/frames/deoptimization.hpp"

#include <algorithm>
#include <vector>

#include "codecache/broker/compile_broker.hpp"
#include "codecache/runtime_functions.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// On their way from `deoptimize` to the stub that starts the interpreter.
thread_local Registers rebuilt_frames;

// What the next frame to be built is called by.
struct Caller {
  Slot* sp;
  Slot return_address;
  Slot* fp;
};

Registers rebuild_scope(const CompiledFrame& frame, const ScopeRecord& scope,
                        const Caller& oldest_caller, JavaThread& thread) {
  const DebugInfo& info = frame.code().debug_info();
  Caller caller = oldest_caller;
  if (scope.caller != ScopeRecord::no_caller) {
    const Registers outer = rebuild_scope(frame, info.scopes[scope.caller], oldest_caller, thread);
    caller = {outer.sp, to_slot(outer.ip + 1), outer.fp};
  }
  const Method& method = *scope.method;
  const InterpretedFrame rebuilt = InterpretedFrame::below(caller.sp, &method);
  rebuilt.write_header(&method, caller.return_address, caller.fp);
  const std::span<const ValueLocation> values = info.values_of(scope);
  for (int i = 0; i < method.max_locals; i++) *rebuilt.local(i) = frame.read(values[i]);
  for (int i = 0; i < scope.stack_size; i++)
    *rebuilt.expr(i) = frame.read(values[method.max_locals + i]);
  thread.locks.move(frame.id_of(scope), rebuilt.fp);
  return {method.decoded.load()->at(scope.bci), rebuilt.expr(scope.stack_size - 1), rebuilt.fp,
          &thread};
}

Registers rebuild(const CompiledFrame& frame, const Caller& caller, Slot result,
                  JavaThread& thread) {
  const PcRecord& record = frame.record();
  const ScopeRecord& newest = frame.code().debug_info().scopes[record.scope];
  Registers r = rebuild_scope(frame, newest, caller, thread);
  if (record.resume == Resume::After && thread.pending_exception == nullptr) {
    r.sp -= record.result_slots;
    if (record.result_slots > 0) *r.sp = result;
    r.ip++;
  }
  return r;
}

const ScopeRecord& newest_scope(const CompiledFrame& frame) {
  return frame.code().debug_info().scopes[frame.record().scope];
}

// Tells the broker, with the frame still there for whoever records a stack trace.
template <typename Report>
void report(const CompiledFrame& frame, Report tell) {
  const Slot result = frame.exit()->registers[result_register];
  call_out(frame.exit(), [&](JavaThread&) {
    tell(*CompileBroker::current());
    return result;
  });
}

// The program has changed its ways, so what it does next should outweigh what it did before.
void discount_history(SiteProfile& site) {
  constexpr uint32_t factor = 8;
  site.count /= factor;
  site.taken /= factor;
  for (SiteProfile::Receiver& row : site.receivers) row.count /= factor;
}

void lose_bet(const CompiledFrame& frame, const ScopeRecord& scope, Bet bet) {
  report(frame, [&](CompileBroker& broker) {
    SiteProfile& site = profile_of(*scope.method, scope.method->decoded.load()->at(scope.bci));
    if (!site.has_lost(bet)) discount_history(site);
    site.lose(bet);
    broker.note_lost_bet(frame.code(), *scope.method, scope.bci, bet);
  });
}

void report_forced(const CompiledFrame& frame) {
  const ScopeRecord& scope = newest_scope(frame);
  report(frame, [&](CompileBroker& broker) {
    broker.note_deoptimized(frame.code(), *scope.method, scope.bci);
  });
}

const ScopeRecord* scope_with_handler(const CompiledFrame& frame) {
  const ScopeRecord* found = nullptr;
  frame.for_each_scope([&](const ScopeRecord& scope) {
    for (int i = 0; i < scope.method->handler_count(); i++) {
      if (scope.method->handler(i).covers(scope.bci)) found = &scope;
    }
    return found == nullptr;
  });
  return found;
}

// Releases the locks of the frame's synchronized methods. Fails if it holds any other.
bool release_own_locks(const CompiledFrame& frame, const LockStack& locks) {
  std::span<HeldLock> older = locks.entries();
  const bool is_balanced = frame.for_each_scope([&](const ScopeRecord& scope) {
    int held = 0;
    for (; !older.empty() && older.back().frame == frame.id_of(scope); held++)
      older = older.first(older.size() - 1);
    return held == (scope.method->access.is_synchronized() ? 1 : 0);
  });
  return is_balanced && frame.for_each_scope([&](const ScopeRecord& scope) {
    if (const HeldLock* lock = locks.newest_of(frame.id_of(scope)))
      vm().monitors->exit(lock->object);
    return true;
  });
}

}  // namespace

Transfer deoptimize(const CompiledFrame& frame, Slot result) {
  JavaThread& thread = JavaThread::current();
  CompiledExit* to_caller = frame.exit_to_caller();
  if (frame.caller()) {
    rebuilt_frames = rebuild(
        frame, {java_stack_top(thread), frame_layout::return_sentinel, nullptr}, result, thread);
    return {&to_caller->return_address, stubs.resume_interpreter};
  }
  // The interpreter called it, and is waiting with a frame that stands in for this one.
  Registers& waiting = thread.anchor->registers;
  const InterpretedFrame stand_in = waiting.frame();
  waiting = rebuild(frame, {stand_in.caller_sp(), stand_in.return_address(), stand_in.saved_fp()},
                    result, thread);
  return {to_caller->caller_sp(), to_caller->return_address};
}

bool cortado_resume_interpreter(CompiledExit* exit) noexcept {
  return call_out(exit, [](JavaThread&) {
    return run_frames(rebuilt_frames, run_or_unwind(rebuilt_frames)).result;
  });
}

Transfer cortado_uncommon_trap(CompiledExit* exit) noexcept {
  const CompiledFrame frame = *CompiledFrame::of(exit);
  lose_bet(frame, newest_scope(frame), frame.record().bet);
  return deoptimize(frame, 0);
}

Transfer cortado_deoptimize_on_return(CompiledExit* exit) noexcept {
  const CompiledFrame frame = *CompiledFrame::of(exit);
  report_forced(frame);
  return deoptimize(frame, exit->registers[result_register]);
}

// Pops compiled frames until one handles the pending exception, or none is left.
Transfer cortado_forward_exception(CompiledExit* exit) noexcept {
  while (const std::optional<CompiledFrame> frame = CompiledFrame::of(exit)) {
    if (frame->is_marked_for_deoptimization()) {
      report_forced(*frame);
    } else if (frame->record().landing_pad != 0) {
      return {frame->sp(), frame->code().code_start() + frame->record().landing_pad};
    } else if (const ScopeRecord* scope = scope_with_handler(*frame)) {
      lose_bet(*frame, *scope, Bet::NoException);
    } else if (release_own_locks(*frame, JavaThread::current().locks)) {
      exit = frame->exit_to_caller();
      continue;
    }
    return deoptimize(*frame, 0);
  }
  return {exit->caller_sp(), exit->return_address};
}

}  // namespace cortado
