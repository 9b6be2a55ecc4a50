// What kind of value is in each slot of a frame, at each instruction.
//
// A slot carries no tag: the same 8 bytes may be an int now and a reference later. Yet a moving
// collector must know exactly which slots are references: it has to update each of them, and must
// not change a number that only looks like an address.
//
// In valid bytecode the answer depends only on the instruction, not on how the run got there. It is
// found by running the method on kinds instead of values, along every path. Here is the frame
// before each instruction, with "-" for a slot that is unusable:
//
//   0: aload_0       locals [ref, -  ]   stack []
//   1: ifnull 7      locals [ref, -  ]   stack [ref]
//   4: iconst_1      locals [ref, -  ]   stack []
//   5: istore_1      locals [ref, -  ]   stack [int]
//   6: nop           locals [ref, int]   stack []
//   7: return        locals [ref, -  ]   stack []       reached from 1 and from 6
//
// Where paths meet and disagree about a slot, it becomes unusable. Code that reads such a slot is
// rejected, so the collector may ignore it. Loops are run again until nothing changes.
//
// Old class files have subroutines (jsr and ret), for `finally`. One may be called with an int in a
// local from one place and a reference from another, and the local is used again after it returns.
// So states that hold different return addresses are kept apart rather than merged, and an
// instruction can have several. A running frame's own return addresses say which one applies.
//
// The analysis (data_flow.hpp) loads no class and runs no Java code, so it is safe at a safepoint.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/oops/members.hpp"

namespace cortado {

// A long or a double takes two slots: its kind, then SecondHalf.
enum class SlotKind : uint8_t {
  Unusable,
  Int,
  Float,
  Long,
  Double,
  SecondHalf,
  Reference,
  ReturnAddress,
};

SlotKind slot_kind(BasicType type);

struct SlotState {
  static constexpr int32_t unknown = -1;
  static constexpr int32_t parameter = -2;

  SlotKind kind = SlotKind::Unusable;
  // Where the value came from, so that a NullPointerException can say what was null.
  // On the stack: the bci that pushed it. In a local: `parameter` until it is stored to.
  // For a return address, in either place: the bci to return to.
  int32_t origin = unknown;

  bool operator==(const SlotState&) const = default;
};

// Before an instruction runs. The stack's top is its last element.
struct FrameState {
  std::vector<SlotState> locals;
  std::vector<SlotState> stack;

  // On entry to the method.
  static FrameState initial(const Method& method);
};

class TypeFlow {
 public:
  // Throws InvalidBytecode if the code misuses its stack, its locals or its constant pool.
  explicit TypeFlow(const Method& method);

  // None if the instruction is unreachable; more than one only in a method with subroutines.
  std::vector<FrameState> states_at(int bci) const;

 private:
  const Method& method_;
  // The states at each block's first bci. A block is a run of code that is entered only at its top.
  std::map<int, std::vector<FrameState>> blocks_;
};

}  // namespace cortado
