// The Domain of verification types (see vm/classfile/bytecode/data_flow.hpp): what an instruction
// demands of its references, beyond their being references, and what is known of its result.
//
// The subtle part is construction. `new` gives an object that is good for nothing but being moved
// about. Calling <init> on one copy makes every copy in the frame a proper object:
//
//   7: new Point                  stack [uninitialized object from 7]
//  10: dup                        stack [uninitialized object from 7, uninitialized object from 7]
//  11: invokespecial <init>()V    stack [Point]
#pragma once

#include <map>
#include <span>

#include "vm/classfile/verifier/hierarchy.hpp"

namespace cortado {

enum class VerificationMode : uint8_t { StackMap, Inference };

// All but describe may throw InvalidBytecode, and whatever loading a class throws.
class TypingRules {
 public:
  using Value = VerificationType;
  using Frame = TypedFrame;

  TypingRules(const Method& method, const Hierarchy& hierarchy, VerificationMode mode)
      : method_(method), klass_(*method.holder), hierarchy_(hierarchy), mode_(mode) {}

  static Value loaded(Value local, int /*bci*/) { return local; }
  static Value stored(Value value) { return value; }
  static std::string describe(Value value) { return value.to_string(); }

  Value execute(const Bytecode& bytecode, const StackEffect& effect,
                std::span<const Value> operands, Frame& frame);
  Value caught(const ExceptionHandler& handler) const;
  bool merge(int from, int target, const Frame& frame, Frame& known) const;
  void check_fit(int from, int target, const Frame& frame, const Frame& declared) const;

 private:
  void check_operand(const Bytecode& bytecode, const Operand& needed, Value found) const;
  void check_receiver(const Bytecode& bytecode, const Operand& needed, Value receiver) const;
  void check_special_call(const Bytecode& bytecode, Value receiver) const;
  void check_protected_access(const Bytecode& bytecode, Value receiver) const;
  void construct(const Bytecode& bytecode, Value object, Frame& frame) const;
  void cross_subroutine_edge(const Bytecode& bytecode, Frame& frame);
  Value result_of(const Bytecode& bytecode, const Operand& result,
                  std::span<const Value> operands) const;

  bool calls_constructor(const Bytecode& bytecode) const;
  // The class that a field or method reference names.
  const Symbol* named_class(const Bytecode& bytecode) const;

  const Method& method_;
  const Klass& klass_;
  const Hierarchy& hierarchy_;
  const VerificationMode mode_;
  std::map<int, int> subroutine_exits_;  // for each return address, the `ret` that uses it
};

}  // namespace cortado
