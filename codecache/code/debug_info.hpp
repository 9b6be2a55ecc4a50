// How to read a compiled frame.
//
// Compiled code keeps its values wherever it likes, and one frame may stand for several inlined
// methods. That is fine while it runs, but wherever it can stop (a call, a poll, an uncommon trap)
// the VM must be able to see the Java frames behind it. So each such place has a PcRecord:
//
//   pc +0x5c   references: rbx, [sp+8]
//              scope: Point.x @1       locals [rbx]
//                called by Main.sum @14    locals [[sp+8], 0, r12]   stack [r13]
//
// A scope is one of those Java frames: a method, a bci, and where its locals and operands are.
// The collector uses the first line, stack traces the methods, and deoptimization all of it.
// HotSpot calls these PcDesc, OopMap and ScopeDesc.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "interpreter/profile.hpp"

namespace cortado {

// Where the value of one of the interpreter's slots is.
struct ValueLocation {
  enum class Kind : uint8_t {
    Dead,      // never read again, or the unused half of a long
    Register,  // index: in CompiledExit::registers
    Stack,     // index: in slots from sp
    Constant,  // index: in DebugInfo::constants
    Root,      // the same, for an object: it may move, so the constant is its root's address
    Virtual,   // index: among the objects that this place's RebuildSteps make
  };

  Kind kind;
  BasicType type;
  uint16_t index;

  bool operator==(const ValueLocation&) const = default;
};

struct ScopeRecord {
  static constexpr int32_t no_caller = -1;

  Method* method;
  int32_t caller;        // in DebugInfo::scopes
  uint32_t first_value;  // in DebugInfo::values: the locals, and then the operand stack
  uint16_t bci;
  uint16_t stack_size;
  uint8_t depth;  // of inlining; 0 for the method that was compiled
};

// Where the interpreter takes over in the newest scope.
enum class Resume : uint8_t {
  Before,  // it runs the instruction
  After,   // it pushes the result, if any, and runs the next one
};

struct PcRecord {
  uint32_t offset;       // of the return address, from the start of the code
  int32_t scope;         // the newest, in DebugInfo::scopes
  uint32_t landing_pad;  // the offset at which the code handles an exception from here, or 0
  uint32_t first_reference_slot;  // in DebugInfo::reference_slots
  uint16_t reference_slot_count;
  uint16_t reference_registers;  // a bit for each
  Resume resume;
  uint8_t result_slots;  // for Resume::After: 0, 1 or 2
  Bet bet;               // at an uncommon trap: the one that was lost
  bool result_is_reference;
};

// Escape analysis has removed objects and locks that the interpreter will expect to find. For each
// place that has any, a short list says how to make them:
//
//   Allocate Point      Set offset 8 to rbx      Set offset 12 to object 0      Lock object 0
struct RebuildStep {
  enum class Kind : uint8_t {
    Allocate,  // number: an array's length. value: Dead, or as ir::VirtualObject::existing.
    Set,       // number: the offset of a field of the object that was allocated last
    Lock,      // number: the depth of the scope that holds it
  };

  uint32_t offset;  // as in its PcRecord
  Kind kind;
  BasicType storage;
  uint16_t number;
  ValueLocation value;
  uint32_t klass;  // a narrow pointer
};

struct DebugInfo {
  uint32_t frame_size = 0;        // in bytes, without the return address
  std::vector<PcRecord> records;  // by offset
  std::vector<ScopeRecord> scopes;
  std::vector<ValueLocation> values;
  std::vector<Slot> constants;
  std::vector<uint16_t> reference_slots;
  std::vector<RebuildStep> rebuild_steps;  // by offset

  const PcRecord& record_at(uint32_t offset) const;
  std::span<const ValueLocation> values_of(const ScopeRecord& scope) const {
    return std::span(values).subspan(scope.first_value,
                                     scope.method->max_locals + scope.stack_size);
  }
  std::span<const uint16_t> references_of(const PcRecord& record) const {
    return std::span(reference_slots)
        .subspan(record.first_reference_slot, record.reference_slot_count);
  }
};

}  // namespace cortado
