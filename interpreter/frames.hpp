// Reading the interpreter's frames: walking them, and knowing what their slots hold.
#pragma once

#include "interpreter/frame_layout.hpp"
#include "interpreter/instruction.hpp"
#include "vm/classfile/bytecode/type_flow.hpp"
#include "vm/runtime/roots/roots.hpp"

namespace cortado {

// Steps to the caller, as it stands during the call: at its invoke, without the arguments.
// Returns false, and changes nothing, at a frame that was called from outside the interpreter.
inline bool step_to_caller(Registers& r) {
  const InterpretedFrame frame = r.frame();
  if (frame.is_called_from_outside()) return false;
  r = {from_slot<Instruction*>(frame.return_address()) - 1, frame.caller_sp(), frame.saved_fp(),
       r.thread};
  return true;
}

// A frame at an entry stub holds nothing but its arguments.
inline bool is_at_stub(const Registers& r) { return kind_of(r.ip->op) == OpKind::Stub; }

// What the frame's slots hold before its current instruction. The stack may go on beyond `r.sp`.
FrameState slot_states(const Registers& r, const TypeFlow& flow);

// A map takes metaspace, so the stepper clears this while it looks for roots.
inline bool keeps_reference_maps = true;

// Visits the references of one frame. At a safepoint.
void visit_references(const Registers& r, RootVisitor visit);

}  // namespace cortado
