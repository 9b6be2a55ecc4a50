// What the interpreter needs from the tier above it. codecache/ provides it; under -Xint there is
// none, and methods are decoded without counters.
#pragma once

#include "interpreter/dispatch.hpp"
#include "vm/runtime/engine.hpp"

namespace cortado {

class CompiledTier {
 public:
  virtual ~CompiledTier() = default;

  static inline CompiledTier* current = nullptr;

  // The interpreter counts in its own instructions, and reports after this many.
  int32_t calls_per_report = 1;
  int32_t back_edges_per_report = 1;

  virtual void prepare(Method& method) = 0;
  // May compile, and so stop for a safepoint.
  virtual void count_calls(Method& method) = 0;
  // `r` is at a loop's first instruction. If there is code for that loop, the frame goes on in it.
  virtual Continuation count_back_edges(Registers& r) = 0;
  // `r` is a fresh frame at the stub CallCompiled.
  virtual Continuation call_compiled(Registers& r) = 0;

  // For an anchor that compiled code left. The first returns false if `visit` did.
  virtual bool walk_frames(const FrameAnchor& anchor, FrameVisitor visit) = 0;
  virtual void visit_frame_roots(const FrameAnchor& anchor, RootVisitor visit) = 0;
  virtual void visit_running_code(const FrameAnchor& anchor,
                                  FunctionRef<void(Cohort&)> visit_cohort,
                                  RootVisitor visit_root) = 0;

  virtual void visit_eliminated_locks(const JavaThread& thread,
                                      FunctionRef<void(EliminatedLock)> visit) = 0;
  virtual void invalidate_dependents(Method& method) = 0;
  virtual void unload_code(FunctionRef<bool(const Object*)> is_live) = 0;
  virtual void forget_dying_classes() = 0;
};

}  // namespace cortado
