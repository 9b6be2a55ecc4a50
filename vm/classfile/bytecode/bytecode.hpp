// Reading bytecode, one instruction at a time.
//
// The class file has several spellings of one operation to save space: iload_1, iload 1 and
// wide iload 1 all mean the same. A Bytecode hides that, so its users handle each operation once.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "vm/oops/basic_type.hpp"
#include "vm/oops/constant_pool.hpp"

namespace cortado {

// NOLINTBEGIN(readability-identifier-naming)
enum class Opcode : uint8_t {
#define OPCODE(name, format, pops, pushes) name,
#include "vm/classfile/bytecode/opcodes.def"
#undef OPCODE
};
// NOLINTEND(readability-identifier-naming)

enum class OperandFormat : uint8_t {
  None,
  Byte,
  Short,
  Local,
  ImpliedLocal,
  Increment,
  NarrowPool,
  Pool,
  PaddedPool,
  PoolAndCount,
  Branch,
  WideBranch,
  TableSwitch,
  LookupSwitch,
  Wide,
};

struct OpcodeInfo {
  std::string_view name;
  OperandFormat format;
  std::string_view pops;
  std::string_view pushes;
};

const OpcodeInfo& info(Opcode opcode);

// Thrown for code that no compiler should have produced. It becomes a VerifyError.
struct InvalidBytecode {
  int bci;
  std::string problem;
};

struct SwitchCase {
  int32_t key;
  int target;
};

struct Bytecode {
  // Throws InvalidBytecode if there is no whole instruction at `at`.
  Bytecode(Bytes code, int at);

  int bci;
  int next_bci;
  Opcode spelling;  // as in the class file
  Opcode opcode;    // the general form: iload for iload_1, ldc for ldc2_w, goto_ for goto_w
  int index = 0;    // of a local, or in the constant pool
  int value = 0;    // of bipush, sipush and iinc; newarray's type; multianewarray's dimensions
  int target = -1;  // of a branch; of a switch, its default
  int case_count = 0;

  SwitchCase switch_case(int number) const;

  // An Opcode's value is its number in the JVM specification, so these ranges can never change.
  bool is_between(Opcode first, Opcode last) const { return opcode >= first && opcode <= last; }
  bool is_load() const { return is_between(Opcode::iload, Opcode::aload); }
  bool is_store() const { return is_between(Opcode::istore, Opcode::astore); }
  bool is_return() const { return is_between(Opcode::ireturn, Opcode::return_); }
  bool is_field_access() const { return is_between(Opcode::getstatic, Opcode::putfield); }
  bool is_invoke() const { return is_between(Opcode::invokevirtual, Opcode::invokedynamic); }
  bool has_receiver() const;
  // Of an array load or store.
  BasicType element_type() const;
  // Whether control can go straight on to the next instruction.
  bool falls_through() const;

  template <typename Action>
  void for_each_target(Action&& action) const {
    if (target >= 0) action(target);
    for (int number = 0; number < case_count; number++) action(switch_case(number).target);
  }

  // "invokevirtual java.io.PrintStream.println(I)V"
  std::string to_string(const ConstantPool& pool) const;

 private:
  void read_operands(Bytes code, bool is_wide);
  void read_switch(Bytes code);

  const uint8_t* cases_ = nullptr;
  int32_t lowest_key_ = 0;
};

struct NumericConstant {
  BasicType type;
  Slot value;
};

// What the instruction pushes, if that is a number which needs no resolving.
std::optional<NumericConstant> numeric_constant(const Bytecode& bytecode, const ConstantPool& pool);

template <typename Action>
void for_each_bytecode(Bytes code, Action&& action) {
  for (int bci = 0; bci < static_cast<int>(code.size());) {
    const Bytecode bytecode(code, bci);
    action(bytecode);
    bci = bytecode.next_bci;
  }
}

}  // namespace cortado
