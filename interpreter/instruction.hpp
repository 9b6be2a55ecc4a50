// What the interpreter runs: bytecode, decoded into fixed-size instructions.
//
// Bytecode is compact but slow to run: its operands are unaligned and big-endian, and name things
// by text. So on a method's first call each bytecode becomes an Instruction (a return, several):
//
//   aload_0           { Load,    a = the local's offset from fp }
//   getfield #7       { Resolve }
//
// An instruction that refers to the constant pool is "quickened" the first time it runs:
//
//                     { GetFieldInt, a = the field's offset }
//
// A "handler" is a piece of the loop's machine code (loop/dispatch.cpp). Each instruction holds the
// address of its own, so to go on to the next instruction is one load and one jump.
//
// Some sequences are so common that they have one handler for the whole: a "superinstruction".
// Only the first instruction gets that handler. The others stay, because a branch may land on one,
// and because the superinstruction reads their operands:
//
//   { Load,        a = 2  }   handler: Load, then GetFieldInt, then Return
//   { GetFieldInt, a = 12 }   handler: GetFieldInt
//   { Return }                handler: Return
//
// Other threads may be running an instruction while it is quickened. That is safe because `op`
// changes only once, from Resolve, and the operands are written before `op` and `handler`. A thread
// that still sees the old handler asks for the instruction to be resolved, and finds that it is.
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

enum class OpKind : uint8_t {
  Plain,
  Conditional,  // may go to the instruction in `a`
  Jump,         // always goes there
  Stub,         // stands in for the whole code of a method; see entry_stub
};

inline OpKind kind_of(Op op) {
  static constexpr OpKind kinds[] = {
#define OPERATION(name, kind, ...) OpKind::kind,
#include "interpreter/operations.def"
#undef OPERATION
  };
  return kinds[static_cast<size_t>(op)];
}

// The operations that read and write values of one type.
struct MemoryOps {
  Op get_field, put_field, get_static, put_static, get_element, put_element;
};

MemoryOps memory_ops(BasicType type);

// A watched instruction first runs another handler, and then its own. Observe is for tracing, and
// Profile records what the compiler wants to know (profile.hpp).
enum class Watch : uint8_t { None, Observe, Profile };

struct Instruction {
  uint32_t handler;  // a narrow pointer: an address in 32 bits (vm/oops/metaspace.hpp)
  Op op;
  Watch watch : 2;
  bool costs_tick : 1;  // in a seeded run, the first instruction of each bytecode does
  uint16_t bci;         // "bytecode index": where its bytecode is in the method
  // The operands. Each function in operations/ says what they mean to it.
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

// A pointer to metadata, as a value for `a` or `b`.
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
  // Three parts: a prologue (count the call, take the lock), the body, and an extra jump for each
  // conditional branch or switch target that goes backward (Decoder::route says why).
  std::span<Instruction> instructions;
  std::span<Instruction> body;  // ordered by bci; a return may be several instructions
  bool has_subroutines = false;
  std::atomic<bool> is_profiling = false;
  std::atomic<SiteProfile*> profile = nullptr;  // a row for each instruction
  ReferenceMap* reference_maps = nullptr;       // a list (frames.cpp)

  // The first instruction of the bytecode at `bci`.
  Instruction* at(int bci) const;
};

// A call always jumps to the callee's `entry`, without asking what kind of method it is. One that
// has no instructions (not decoded yet, native, abstract) or is compiled has a stub there: a single
// instruction, which all such methods share. `op` is of the kind Stub.
Instruction* entry_stub(Op op);

// Throws InvalidBytecode. With `is_observed`, each bytecode takes the slow path Observe before it
// runs, and none is part of a superinstruction.
DecodedMethod* decode(const Method& method, bool is_observed);

}  // namespace cortado
