// Compiled frames on the stacks of threads.
//
// They lie on the OS stack, in runs: compiled methods call each other directly, and C++ lies on
// either side. When compiled code calls into C++, a stub saves its registers in a CompiledExit, and
// the thread's anchor points at that.
//
//   newer  [ C++ | CompiledExit, pc | frame | pc | frame | pc | i2c | C++ of the interpreter  older
//                  ^ anchor
//
// The frames are not linked to each other. To walk them, take the return address (pc) and find the
// nmethod that it lies in. That gives the size of the frame, and so the place of the next pc. The
// run ends at a pc outside the code cache: that of i2c, the adapter that the interpreter calls.
#pragma once

#include <optional>

#include "codecache/code/debug_info.hpp"
#include "codecache/code/stubs.hpp"
#include "vm/base/function_ref.hpp"
#include "vm/runtime/engine.hpp"

namespace cortado {

class JavaThread;
class Nmethod;

class CompiledFrame {
 public:
  // The frame that called out. Nothing if the caller was not compiled code.
  static std::optional<CompiledFrame> of(CompiledExit* exit);
  std::optional<CompiledFrame> caller() const { return of(exit_to_caller()); }

  // Only the newest frame of a run has a real CompiledExit. For the others just `return_address`
  // may be used, which is enough: no register keeps its value across a call of a Java method.
  CompiledExit* exit() const { return exit_; }
  CompiledExit* exit_to_caller() const;
  Slot* sp() const { return exit_->caller_sp(); }
  Nmethod& code() const { return *code_; }
  const PcRecord& record() const { return *record_; }

  std::span<const RebuildStep> rebuild_steps() const;
  const RebuildStep& allocation_of(ValueLocation virtual_object) const;
  // False if this path has brought null or a real object instead, which is the step's value.
  bool is_removed(const RebuildStep& allocation) const;

  // The JavaFrame::id of one of its scopes: an address that no other Java frame has. The lock stack
  // uses it to say which frame holds a lock.
  const void* id_of(const ScopeRecord& scope) const {
    return reinterpret_cast<std::byte*>(sp()) + scope.depth;
  }
  // Newest first. Stops, and returns false, if `visit` returns false.
  bool for_each_scope(FunctionRef<bool(const ScopeRecord&)> visit) const;
  // The value at `location`, in the form in which an interpreter's slot would hold it. An object
  // that escape analysis has removed reads as null.
  Slot read(ValueLocation location) const;
  void visit_references(RootVisitor visit) const;

  bool is_marked_for_deoptimization() const {
    return exit_->return_address == stubs.deoptimize_on_return;
  }
  void mark_for_deoptimization() const;

 private:
  CompiledFrame(CompiledExit* exit, Nmethod* code, const PcRecord* record)
      : exit_(exit), code_(code), record_(record) {}

  CompiledExit* exit_;
  Nmethod* code_;
  const PcRecord* record_;
};

// These run at a safepoint.

void for_each_compiled_frame(const JavaThread& thread,
                             FunctionRef<void(const CompiledFrame&)> action);
void for_each_nmethod_on_stack(const JavaThread& thread, FunctionRef<void(Nmethod&)> action);
// Makes each chosen frame of every thread go on in the interpreter when it is next returned to.
void deoptimize_frames(FunctionRef<bool(const Nmethod&)> is_chosen);

}  // namespace cortado
