// What the interpreter runs: bytecode, decoded into fixed-size instructions.
//
// Bytecode is compact but slow to run: its operands are unaligned and big-endian, and name things
// by text. So on a method's first call each bytecode becomes one Instruction:
//
//   aload_0           { Load,    a = the local's offset from fp }
//   getfield #7       { Resolve }
//
// An instruction that refers to the constant pool is "quickened" the first time it runs:
//
//                     { GetFieldInt, a = the field's offset }
//
// `handler` is the address of the operation's code in the loop, so dispatch is one load and one
// jump. When the instructions that follow make a common sequence, it is instead the address of a
// superinstruction, which does the work of them all. The others stay as they are, since a branch
// may land on one, and since the superinstruction reads their operands.
//
// Other threads may be running an instruction while it is quickened. That is safe because `op`
// changes only once, from Resolve, and the operands are written before `op` and `handler`.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <span>

#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/oops/members.hpp"
#include "vm/oops/metaspace.hpp"

namespace cortado {

enum class Op : uint8_t {
#define OPERATION(name, ...) name,
#include "interpreter/operations.def"
#undef OPERATION
  Count
};

// How a value is kept in a field or an element.
enum class Storage : uint8_t { Boolean, Char, Byte, Short, Int, Long, Ref };

// The member of a group of memory operations, given its first, that moves this type.
Op for_type(Op first_of_group, BasicType type);

// A watched instruction has the handler Observe or Profile, which then goes on to its own.
enum class Watch : uint8_t { None, Observe, Profile };

struct Instruction {
  uint32_t handler;
  Op op;
  Watch watch : 2;
  bool costs_tick : 1;  // in a seeded run, the first instruction of each bytecode does
  uint16_t bci;
  int32_t a;
  int32_t b;

  // Operands that are narrow pointers, and the two together as one value.
  template <typename T>
  T* pointer_a() const {
    return widen_pointer<T>(a);
  }
  template <typename T>
  T* pointer_b() const {
    return widen_pointer<T>(b);
  }
  Slot wide_operand() const {
    return uint64_t{static_cast<uint32_t>(b)} << 32 | static_cast<uint32_t>(a);
  }
};

static_assert(sizeof(Instruction) == 16);

inline int32_t operand(const void* metadata) {
  return static_cast<int32_t>(narrow_pointer(metadata));
}

// Its targets are narrow pointers to Instructions.
struct SwitchTable {
  struct Row {
    int32_t key;
    int32_t target;
  };
  std::span<Row> rows;  // by ascending key
  int32_t otherwise;
};

// What jsr pushes is this tag with the narrow pointer of the instruction to return to.
inline constexpr Slot return_address_tag = 0x7ff4'6a73'0000'0000;

struct ReferenceMap;
struct SiteProfile;

struct DecodedMethod {
  // Ordered by bci. A few have no bytecode of their own and share a neighbour's bci: those that
  // come before the first bytecode or before a return, and the back edges of conditional branches,
  // which come last.
  std::span<Instruction> instructions;
  std::span<Instruction> body;  // without the prologue and those back edges
  bool has_subroutines = false;
  std::atomic<bool> is_profiling = false;
  std::atomic<SiteProfile*> profile = nullptr;  // a row for each instruction
  ReferenceMap* reference_maps = nullptr;

  // The first instruction of the bytecode at `bci`.
  Instruction* at(int bci) const;
};

// The entry of methods that have no decoded code to start at. `op` is Decode or a later one.
Instruction* entry_stub(Op op);

// Throws InvalidBytecode. With `is_observed`, each bytecode traps before it runs, and none is
// fused.
DecodedMethod* decode(const Method& method, bool is_observed);

}  // namespace cortado
