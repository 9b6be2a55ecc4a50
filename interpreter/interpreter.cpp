#include "interpreter/interpreter.hpp"

#include <array>
#include <new>

#include "interpreter/frames.hpp"
#include "interpreter/operations/calls.hpp"
#include "interpreter/traps.hpp"
#include "interpreter/unwinding.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/exceptions.hpp"

namespace cortado {
namespace {

// One call from C++ into Java: the anchor is on the thread for as long as this lives.
class Activation {
 public:
  Activation(JavaThread& thread, const Registers& registers) : anchor_{thread.anchor, registers} {
    thread.anchor = &anchor_;
  }
  ~Activation() { anchor_.registers.thread->anchor = anchor_.previous; }
  Activation(const Activation&) = delete;
  Activation& operator=(const Activation&) = delete;

  // Returns false if it ended in an exception, which is then pending.
  bool run() {
    Registers& r = anchor_.registers;
    Continuation next{Continuation::Run, r.ip->handler};
    while (next.kind != Continuation::Exit) {
      if (next.kind == Continuation::Unwind) {
        if (!unwind(r)) return false;
        next.handler = r.ip->handler;
      }
      next = run_to_next_trap(next.handler);
    }
    return true;
  }

  const Slot* result() const { return anchor_.registers.sp; }

 private:
  Continuation run_to_next_trap(uint32_t handler) {
    Registers& r = anchor_.registers;
    try {
      r.thread->set_running_state(ThreadState::InJava);
      const Trap trap = run_until_trap(r, handler);
      r.thread->set_running_state(ThreadState::InVm);
      return handle_trap(trap, r);
    } catch (const JavaException&) {
      // The throwable is already the thread's pending exception.
    } catch (const std::bad_alloc&) {
      set_native_memory_error();
    }
    return {Continuation::Unwind};
  }

  FrameAnchor anchor_;
};

// Returns the new sp.
Slot* push_arguments(Slot* sp, const Method& method, std::span<const Slot> arguments) {
  const Slot* next = arguments.data();
  if (!method.is_static()) *--sp = *next++;
  for_each_parameter(method.descriptor->view(), [&](std::string_view type) {
    sp -= info(type_of(type)).slots;
    *sp = *next++;
  });
  return sp;
}

// Calls `action` with the registers of each frame, newest first, until it returns false.
template <typename Action>
void for_each_frame(const JavaThread& thread, Action action) {
  for (const FrameAnchor* anchor = thread.anchor; anchor != nullptr; anchor = anchor->previous) {
    Registers r = anchor->registers;
    do {
      if (!action(r)) return;
    } while (step_to_caller(r));
  }
}

class Interpreter final : public Engine {
 public:
  Interpreter() {
    for (size_t i = 0; i < stubs_.size(); i++) {
      const auto op = static_cast<Op>(first_stub + i);
      stubs_[i] = {.handler = handler_of(op), .op = op};
    }
  }

  void prepare(Method& method) override {
    // It gets a frame only on its way to an AbstractMethodError.
    if (method.access.is_abstract()) method.is_hidden = true;
    method.entry.store(&stubs_[static_cast<size_t>(stub_for(method)) - first_stub],
                       std::memory_order_release);
  }

  Slot call(Method* method, std::span<const Slot> arguments) override {
    JavaThread& thread = JavaThread::current();
    check_os_stack();
    Slot* top = thread.anchor != nullptr ? thread.anchor->registers.sp : thread.java_stack.base;
    Registers r{.thread = &thread};
    if (operations::push_frame(r, method, push_arguments(top, *method, arguments),
                               frame_layout::return_sentinel, nullptr) != Trap::None) {
      throw_object(new_stack_overflow_error());
    }
    Activation activation(thread, r);
    if (!activation.run()) throw JavaException();
    return method->result_type == BasicType::Void ? 0 : *activation.result();
  }

  void walk_stack(const JavaThread& thread, FrameVisitor visit) override {
    for_each_frame(thread, [&](const Registers& r) {
      return visit({r.frame().method(), r.ip->bci, r.fp});
    });
  }

  void visit_frame_roots(JavaThread& thread, RootVisitor visit) override {
    for_each_frame(thread, [&](const Registers& r) {
      visit_references(r, visit);
      return true;
    });
  }

 private:
  static constexpr size_t first_stub = static_cast<size_t>(Op::Decode);

  static Op stub_for(const Method& method) {
    if (method.linker != Linker::None) return Op::CallLinker;
    if (method.builtin != nullptr)
      return method.access.is_synchronized() ? Op::CallNative : Op::CallBuiltin;
    if (method.access.is_native()) return Op::CallNative;
    return method.access.is_abstract() ? Op::CallAbstract : Op::Decode;
  }

  std::array<Instruction, static_cast<size_t>(Op::Count) - first_stub> stubs_{};
};

}  // namespace

std::unique_ptr<Engine> make_interpreter() { return std::make_unique<Interpreter>(); }

}  // namespace cortado
