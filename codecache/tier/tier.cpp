#include "codecache/tier/tier.hpp"

#include "codecache/broker/compile_broker.hpp"
#include "codecache/compiled_frames.hpp"
#include "interpreter/loop/slow_paths.hpp"
#include "interpreter/operations/calls.hpp"
#include "vm/base/flags.hpp"
#include "vm/jdk/invoke/method_handles.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// Each crossing between the tiers takes a lot of OS stack. Staying in the interpreter for the last
// quarter of it lets a recursion go at least as deep as it would with no compiler.
bool has_room_to_cross(const JavaThread& thread) {
  const size_t stack_size = (thread.java_stack.base - thread.java_stack.limit) * sizeof(Slot);
  return __builtin_frame_address(0) > thread.os_stack_limit + stack_size / 4;
}

// The interpreter's frame stays, unseen, at the stub CallCompiled, until the code is done with it.
Continuation run_compiled(Registers& r, const void* entry, const Slot* arguments) {
  Instruction* const waiting = r.ip = entry_stub(Op::CallCompiled);
  r.thread->set_running_state(ThreadState::InJava);
  const Slot result = enter_compiled(entry, r.frame().method(), arguments, r.thread);
  r.thread->set_running_state(ThreadState::InVm);
  const bool was_deoptimized = r.ip != waiting;
  if (was_deoptimized || r.thread->pending_exception != nullptr) return run_or_unwind(r);
  return finished(operations::return_from_stub(r, result), r);
}

class Tier final : public CompiledTier {
 public:
  Tier() {
    calls_per_report = broker_.calls_per_report();
    back_edges_per_report = broker_.back_edges_per_report();
    after_new_call_site_target = [] { CodeCache::current().check_call_sites(); };
  }
  ~Tier() override { after_new_call_site_target = nullptr; }

  void prepare(Method& method) override {
    method.compiled_entry.store(stubs.c2i, std::memory_order_relaxed);
  }

  void count_calls(Method& method) override { broker_.count_calls(method); }

  // On-stack replacement. The code's one argument is the frame, whose locals it loads.
  Continuation count_back_edges(Registers& r) override {
    Method& method = *r.frame().method();
    broker_.count_back_edges(method, r.ip->bci);
    const Nmethod* code = cache_.osr_code_for(method, r.ip->bci);
    if (code == nullptr || !has_room_to_cross(*r.thread)) return run_from(r);
    // The adapter reads as many arguments as the method has, so this goes where there is room.
    r.sp[-1] = to_slot(r.fp);
    return run_compiled(r, code->entry(), r.sp - 1);
  }

  Continuation call_compiled(Registers& r) override {
    const Method& method = *r.frame().method();
    const void* entry = method.compiled_entry;
    if (entry != stubs.c2i && has_room_to_cross(*r.thread))
      return run_compiled(r, entry, r.frame().local(0));
    r.ip = &method.decoded.load()->instructions[1];  // after CountCall, which could lead back here
    return run_from(r);
  }

  bool walk_frames(const FrameAnchor& anchor, FrameVisitor visit) override {
    for (auto frame = CompiledFrame::of(anchor.compiled); frame; frame = frame->caller()) {
      const auto visit_scope = [&](const ScopeRecord& scope) {
        return visit({scope.method, scope.bci, frame->id_of(scope)});
      };
      if (!frame->for_each_scope(visit_scope)) return false;
    }
    return true;
  }

  void visit_frame_roots(const FrameAnchor& anchor, RootVisitor visit) override {
    for (auto frame = CompiledFrame::of(anchor.compiled); frame; frame = frame->caller())
      frame->visit_references(visit);
  }

  void visit_running_code(const FrameAnchor& anchor, FunctionRef<void(Cohort&)> visit_cohort,
                          RootVisitor visit_root) override {
    for (auto frame = CompiledFrame::of(anchor.compiled); frame; frame = frame->caller()) {
      for (Cohort* cohort : frame->code().cohorts()) visit_cohort(*cohort);
      for (Object** reference : frame->code().references()) visit_root(reference);
    }
  }

  void visit_eliminated_locks(const JavaThread& thread,
                              FunctionRef<void(EliminatedLock)> visit) override {
    for_each_compiled_frame(thread, [&](const CompiledFrame& frame) {
      const std::span<const RebuildStep> steps = frame.rebuild_steps();
      for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        if (step->kind != RebuildStep::Kind::Lock) continue;
        const Klass* klass = step->value.kind == ValueLocation::Kind::Virtual
                                 ? widen_pointer<Klass>(frame.allocation_of(step->value).klass)
                                 : from_slot<Object*>(frame.read(step->value))->klass();
        visit({frame.id_of({.depth = static_cast<uint8_t>(step->number)}), klass});
      }
    });
  }

  void invalidate_dependents(Method& method) override { cache_.invalidate_dependents(method); }

  void unload_code(FunctionRef<bool(const Object*)> is_live) override {
    broker_.sweeper().unload_code(is_live);
  }

  void forget_dying_classes() override {
    broker_.sweeper().forget_dying_receivers();
    broker_.queue().forget_dying_methods();
  }

 private:
  CodeCache cache_;
  CompileBroker broker_{cache_};
};

}  // namespace

std::unique_ptr<CompiledTier> make_compiled_tier() {
  return vm().flags.UseCompiler ? std::make_unique<Tier>() : nullptr;
}

}  // namespace cortado
