#include "interpreter/interpreter.hpp"

#include "interpreter/compiled_tier.hpp"
#include "interpreter/debug/omitted_root.hpp"
#include "interpreter/frames.hpp"
#include "interpreter/loop/activation.hpp"
#include "interpreter/profile.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

void push_arguments(Slot* sp, const Method& method, std::span<const Slot> arguments) {
  const Slot* next = arguments.data();
  if (!method.is_static()) *--sp = *next++;
  for_each_parameter(method.descriptor->view(), [&](std::string_view type) {
    sp -= info(type_of(type)).slots;
    *sp = *next++;
  });
}

// Calls `action` with the registers of each of the anchor's frames, until it returns false.
template <typename Action>
bool for_each_frame(const FrameAnchor& anchor, Action action) {
  Registers r = anchor.registers;
  do {
    // A frame that has gone on in compiled code is only waiting for the result.
    if (r.ip->op != Op::CallCompiled && !action(r)) return false;
  } while (step_to_caller(r));
  return true;
}

Op stub_for(const Method& method) {
  if (method.linker != Linker::None) return Op::CallLinker;
  if (method.builtin != nullptr)
    return method.access.is_synchronized() ? Op::CallNative : Op::CallBuiltin;
  if (method.access.is_native()) return Op::CallNative;
  return method.access.is_abstract() ? Op::CallAbstract : Op::Decode;
}

class Interpreter final : public Engine {
 public:
  explicit Interpreter(std::unique_ptr<CompiledTier> tier) : tier_(std::move(tier)) {
    CompiledTier::current = tier_.get();
  }
  ~Interpreter() override { CompiledTier::current = nullptr; }

  void prepare(Method& method) override {
    // It gets a frame only on its way to an AbstractMethodError.
    if (method.access.is_abstract()) method.is_hidden = true;
    method.entry.store(entry_stub(stub_for(method)), std::memory_order_release);
    if (tier_) tier_->prepare(method);
  }

  void decode_ahead(Method& method) override { decode_once(method); }

  void invalidate_dependents(Method& method) override { tier_->invalidate_dependents(method); }

  Slot call(Method* method, std::span<const Slot> arguments) override {
    JavaThread& thread = JavaThread::current();
    push_arguments(java_stack_top(thread), *method, arguments);
    const Outcome outcome = run_method(thread, method);
    if (outcome.threw) throw JavaException();
    return method->result_type == BasicType::Void ? 0 : outcome.result;
  }

  void walk_stack(const JavaThread& thread, FrameVisitor visit) override {
    const auto visit_interpreted = [&](const Registers& r) {
      return visit({r.frame().method(), r.ip->bci, r.fp});
    };
    for (const FrameAnchor* anchor = thread.anchor; anchor != nullptr; anchor = anchor->previous) {
      const bool goes_on = anchor->compiled != nullptr ? tier_->walk_frames(*anchor, visit)
                                                       : for_each_frame(*anchor, visit_interpreted);
      if (!goes_on) return;
    }
  }

  void visit_eliminated_locks(const JavaThread& thread,
                              FunctionRef<void(EliminatedLock)> visit) override {
    if (tier_) tier_->visit_eliminated_locks(thread, visit);
  }

  void visit_frame_roots(JavaThread& thread, RootVisitor visit) override {
    for (const FrameAnchor* anchor = thread.anchor; anchor != nullptr; anchor = anchor->previous) {
      if (anchor->compiled != nullptr) {
        tier_->visit_frame_roots(*anchor, visit);
        continue;
      }
      for_each_frame(*anchor, [&](const Registers& r) {
        visit_references(r, visit);
        return true;
      });
    }
  }

  void visit_running_code(const JavaThread& thread, FunctionRef<void(Cohort&)> visit_cohort,
                          RootVisitor visit_root) override {
    for (const FrameAnchor* anchor = thread.anchor; anchor != nullptr; anchor = anchor->previous) {
      if (anchor->compiled != nullptr) {
        tier_->visit_running_code(*anchor, visit_cohort, visit_root);
        continue;
      }
      // This includes the frames that only wait for compiled code.
      Registers r = anchor->registers;
      do {
        if (Cohort* cohort = r.frame().method()->holder->mortal_cohort) visit_cohort(*cohort);
      } while (step_to_caller(r));
    }
  }

  void unload_code(FunctionRef<bool(const Object*)> is_live) override {
    if (tier_) tier_->unload_code(is_live);
  }

  void forget_dying_classes() override {
    if (!tier_) return;
    tier_->forget_dying_classes();
    for_each_class([](const Klass* klass) {
      for (const Method& method : klass->methods) forget_dying_receivers(method);
    });
  }

  void before_collection() override {
    if (!omitted_root::is_due()) return;
    vm().threads->for_each([](JavaThread& thread) {
      for (const FrameAnchor* anchor = thread.anchor; anchor != nullptr;
           anchor = anchor->previous) {
        if (anchor->compiled != nullptr) continue;
        for_each_frame(*anchor, [](const Registers& r) {
          omitted_root::offer(r);
          return true;
        });
      }
    });
  }

  void after_collection() override { omitted_root::after_collection(); }

 private:
  std::unique_ptr<CompiledTier> tier_;
};

}  // namespace

std::unique_ptr<Engine> make_interpreter(std::unique_ptr<CompiledTier> tier) {
  return std::make_unique<Interpreter>(std::move(tier));
}

}  // namespace cortado
