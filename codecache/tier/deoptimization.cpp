#include "codecache/tier/deoptimization.hpp"

#include <algorithm>
#include <vector>

#include "codecache/broker/compile_broker.hpp"
#include "codecache/code/runtime_functions.hpp"
#include "codecache/tier/removed_objects.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// On their way from `deoptimize` to the stub that starts the interpreter.
thread_local Registers rebuilt_frames;

// The caller of the next frame to be built, as that frame's header must name it.
struct Caller {
  Slot* sp;
  Slot return_address;
  Slot* fp;
};

// Builds the interpreter's frame for `scope`, and returns the registers with which it would run.
// A frame's place depends on its caller's, so the recursion builds the oldest first.
Registers rebuild_scope(const CompiledFrame& frame, const RemovedObjects& objects,
                        const ScopeRecord& scope, const Caller& oldest_caller,
                        std::span<HeldLock> locks, JavaThread& thread) {
  const DebugInfo& info = frame.code().debug_info();
  Caller caller = oldest_caller;
  if (scope.caller != ScopeRecord::no_caller) {
    const Registers outer =
        rebuild_scope(frame, objects, info.scopes[scope.caller], oldest_caller, locks, thread);
    // The outer scope is at the call that was inlined, and goes on after it.
    caller = {outer.sp, to_slot(outer.ip + 1), outer.fp};
  }
  const Method& method = *scope.method;
  const InterpretedFrame rebuilt = InterpretedFrame::below(caller.sp, &method);
  rebuilt.write_header(&method, caller.return_address, caller.fp);
  // Every slot is written. A dead one gets zero, which the collector can safely take for null.
  const std::span<const ValueLocation> values = info.values_of(scope);
  for (int i = 0; i < method.max_locals; i++) *rebuilt.local(i) = objects.read(values[i]);
  for (int i = 0; i < scope.stack_size; i++)
    *rebuilt.expr(i) = objects.read(values[method.max_locals + i]);
  // Its locks stay held, but must name the new frame, or that could not release them.
  LockStack::move(locks, frame.id_of(scope), rebuilt.fp);
  return {method.decoded.load()->at(scope.bci), rebuilt.expr(scope.stack_size - 1), rebuilt.fp,
          &thread};
}

const ScopeRecord& newest_scope(const CompiledFrame& frame) {
  return frame.code().debug_info().scopes[frame.record().scope];
}

// Builds the frames of all the scopes, and decides at which instruction the newest goes on.
Registers rebuild(const CompiledFrame& frame, const RemovedObjects& objects, const Caller& caller,
                  Slot result, JavaThread& thread) {
  const PcRecord& record = frame.record();
  // The frame is the thread's newest, so its locks are too. A deep recursion may hold many more.
  const std::span<HeldLock> locks =
      thread.locks.newest_within(frame.sp(), frame.code().debug_info().frame_size);
  Registers r = rebuild_scope(frame, objects, newest_scope(frame), caller, locks, thread);
  // A call that has returned must not be made again, so we finish its instruction here. If it
  // threw, ip stays on it, because that bci decides which handler applies.
  if (record.resume == Resume::After && thread.pending_exception == nullptr) {
    r.sp -= record.result_slots;
    if (record.result_slots > 0) *r.sp = result;
    r.ip++;
  }
  return r;
}

// Tells the broker, while the frame is still there for any listener that records a stack trace.
// `call_out` overwrites the saved rax with what its body returns, so the body returns the old
// value.
template <typename Report>
void report(const CompiledFrame& frame, Report tell) {
  const Slot result = frame.exit()->registers[result_register];
  call_out(frame.exit(), [&](JavaThread&) {
    tell(*CompileBroker::current());
    return result;
  });
}

// The program now behaves differently, so its new counts should outweigh the old ones.
void discount_history(SiteProfile& site) {
  constexpr uint32_t factor = 8;  // `profile` in the stepper and the viewer says so
  // Each part is rounded by itself, or what rounding takes from the rows would seem to belong to
  // other classes.
  uint32_t outside_rows = site.count;
  site.count = 0;
  for (SiteProfile::Receiver& row : site.receivers) {
    outside_rows -= std::min(outside_rows, row.count);
    row.count /= factor;
    site.count += row.count;
  }
  site.count += outside_rows / factor;
  site.taken /= factor;
}

// Writes the loss into the profile. Without that, the next compilation would make the same bet.
// The broker gives up the nmethod only if it has lost too often; until then other calls still use
// it.
void lose_bet(const CompiledFrame& frame, const ScopeRecord& scope, Bet bet) {
  report(frame, [&](CompileBroker& broker) {
    SiteProfile& site = profile_of(*scope.method, scope.method->decoded.load()->at(scope.bci));
    if (!site.has_lost(bet)) discount_history(site);
    site.lose(bet);
    broker.note_lost_bet(frame.code(), *scope.method, scope.bci, bet);
  });
}

// For a frame that was marked from outside. It lost no bet of its own, so the profile stays.
void report_forced(const CompiledFrame& frame) {
  const ScopeRecord& scope = newest_scope(frame);
  report(frame, [&](CompileBroker& broker) {
    broker.note_deoptimized(frame.code(), *scope.method, scope.bci);
  });
}

// The newest scope whose bci is inside a `try`, or null. Whether the handler's type matches is left
// to the interpreter.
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

// Releases the locks of the frame's synchronized methods. If the frame holds any other set of
// locks, it releases none and returns false: the interpreter knows what to do about that.
bool release_own_locks(const CompiledFrame& frame, const LockStack& locks) {
  std::span<HeldLock> older = locks.entries();
  const bool is_balanced = frame.for_each_scope([&](const ScopeRecord& scope) {
    auto held = std::ranges::count_if(frame.rebuild_steps(), [&](const RebuildStep& step) {
      return step.kind == RebuildStep::Kind::Lock && step.number == scope.depth;
    });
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

// We are running on top of the compiled frame, and so cannot pop it. The stub does that, by loading
// the Transfer's sp and jumping to its pc.
Transfer deoptimize(const CompiledFrame& frame, Slot result) {
  JavaThread& thread = JavaThread::current();
  // This part can collect, so it comes first, while the frame is still an ordinary compiled one.
  RemovedObjects objects(frame);
  if (!objects.make(result)) return cortado_forward_exception(frame.exit_to_caller());
  CompiledExit* to_caller = frame.exit_to_caller();
  if (frame.caller()) {
    // Compiled code called it, and expects a result in rax. Leave only the return address on the
    // OS stack, and enter a new interpreter as if the caller had called that.
    rebuilt_frames =
        rebuild(frame, objects, {java_stack_top(thread), frame_layout::return_sentinel, nullptr},
                result, thread);
    return {&to_caller->return_address, stubs.resume_interpreter};
  }
  // The interpreter called it, and is waiting with a frame that stands in for this one. The new
  // frames replace that one. Then we simply return: `run_compiled` (tier.cpp) sees that its
  // registers have changed, and goes on from them.
  Registers& waiting = thread.anchor->registers;
  const InterpretedFrame stand_in = waiting.frame();
  waiting = rebuild(frame, objects,
                    {stand_in.caller_sp(), stand_in.return_address(), stand_in.saved_fp()}, result,
                    thread);
  return {to_caller->caller_sp(), to_caller->return_address};
}

// The stubs (code/stubs.hpp) call the rest of this file. This one runs the rebuilt frames until the
// oldest returns.
bool cortado_resume_interpreter(CompiledExit* exit) noexcept {
  return call_out(exit, [](JavaThread&) {
    return run_frames(rebuilt_frames, run_or_unwind(rebuilt_frames)).result;
  });
}

// The first way: a check in the compiled code has failed.
Transfer cortado_uncommon_trap(CompiledExit* exit) noexcept {
  const CompiledFrame frame = *CompiledFrame::of(exit);
  lose_bet(frame, newest_scope(frame), frame.record().bet);
  return deoptimize(frame, 0);
}

// The second way: a callee has returned to a frame that `mark_for_deoptimization` marked.
Transfer cortado_deoptimize_on_return(CompiledExit* exit) noexcept {
  const CompiledFrame frame = *CompiledFrame::of(exit);
  report_forced(frame);
  return deoptimize(frame, exit->registers[result_register]);
}

// The third way. Pops compiled frames until one handles the pending exception, or none is left.
Transfer cortado_forward_exception(CompiledExit* exit) noexcept {
  while (const std::optional<CompiledFrame> frame = CompiledFrame::of(exit)) {
    if (frame->is_marked_for_deoptimization()) {
      // Its code may be wrong by now, and that includes its handlers.
      report_forced(*frame);
    } else if (frame->record().landing_pad != 0) {
      return {frame->sp(), frame->code().code_start() + frame->record().landing_pad};
    } else if (const ScopeRecord* scope = scope_with_handler(*frame)) {
      // The method has a handler, but the compiler bet that nothing would be thrown here.
      lose_bet(*frame, *scope, Bet::NoException);
    } else if (release_own_locks(*frame, JavaThread::current().locks)) {
      exit = frame->exit_to_caller();
      continue;
    }
    return deoptimize(*frame, 0);
  }
  // The caller is the interpreter, which looks for a pending exception after each call.
  return {exit->caller_sp(), exit->return_address};
}

}  // namespace cortado
