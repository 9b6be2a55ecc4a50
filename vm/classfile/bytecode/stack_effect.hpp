// What an instruction takes from the operand stack and what it leaves there.
//
// For most opcodes the table in opcodes.def says it all. For the rest it depends on the operand:
//
//   iadd                                       int, int          ->  int
//   invokevirtual PrintStream.println(J)V      PrintStream, long ->
//
// The instruction must have passed check_code_structure.
#pragma once

#include <string_view>
#include <vector>

#include "vm/classfile/bytecode/type_flow.hpp"

namespace cortado {

inline constexpr std::string_view object_class_name = "java/lang/Object";
inline constexpr std::string_view throwable_class_name = "java/lang/Throwable";
// Stands for what arraylength takes.
inline constexpr std::string_view any_array_name = "[";

inline bool is_wide(SlotKind kind) { return kind == SlotKind::Long || kind == SlotKind::Double; }

struct Operand {
  SlotKind kind = SlotKind::Unusable;
  // Of a reference: a class's name or an array's descriptor. Empty if the opcode does not say.
  std::string_view class_name;

  // "V" gives an Unusable one.
  static Operand of(std::string_view descriptor);
  int slots() const { return kind == SlotKind::Unusable ? 0 : is_wide(kind) ? 2 : 1; }
};

struct StackEffect {
  std::vector<Operand> operands;  // from the bottom up
  Operand result;                 // Unusable if there is none

  // Not for the opcodes from pop to swap, which move slots of any kind.
  void read(const Method& method, const Bytecode& bytecode);
};

// What a load, a store, iinc or ret has in its local.
SlotKind local_kind(const Bytecode& bytecode);

// Of a return instruction.
BasicType returned_type(const Bytecode& bytecode);
// Whether it is a return of another kind than the method declares.
bool is_wrong_return(const Method& method, const Bytecode& bytecode);

// Whether ldc can push it, and what it then pushes.
bool is_loadable(ConstantTag tag);
Operand constant_type(const ConstantPool& pool, int index);

// Of a member reference, Dynamic or InvokeDynamic.
std::string_view member_name(const ConstantPool& pool, int index);
std::string_view member_descriptor(const ConstantPool& pool, int index);

// The name in a Class entry, except that a hidden class knows itself by the name that it was given.
const Symbol* class_name_at(const Klass& klass, int index);

// "int", "java.lang.String", "long[]", "reference".
std::string describe(const Operand& operand);

}  // namespace cortado
