// Compiled frames on the stacks of threads.
//
// They lie on the OS stack, in runs between two crossings. The anchor of a call out of compiled
// code leads to the newest frame of a run; each return address gives an nmethod, and so the size of
// the next frame; and a return address outside the code cache is that of the i2c adapter.
//
//   [ C++ | CompiledExit, pc | frame | pc | frame | pc | i2c | C++ of the interpreter ...
//           ^ anchor
#pragma once

#include <optional>

#include "codecache/frames/debug_info.hpp"
#include "codecache/stubs.hpp"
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

  // Only the newest frame's has saved registers, and only it needs any.
  CompiledExit* exit() const { return exit_; }
  CompiledExit* exit_to_caller() const;
  Slot* sp() const { return exit_->caller_sp(); }
  Nmethod& code() const { return *code_; }
  const PcRecord& record() const { return *record_; }

  // The JavaFrame::id of one of its scopes.
  const void* id_of(const ScopeRecord& scope) const {
    return reinterpret_cast<std::byte*>(sp()) + scope.depth;
  }
  // Newest first, until `visit` returns false, which this then does too.
  bool for_each_scope(FunctionRef<bool(const ScopeRecord&)> visit) const;
  // As the interpreter's slot would hold it.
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
