// The types that the verifier gives to slots (JVMS 4.10.1.2). They refine the slot kinds:
//
//                          unusable
//        /      /      |       |          |
//      int   float   long   double      reference
//                                      /         |
//                          uninitialized       Object
//                           /        |           |
//                        this     new at 7   classes, arrays
//                                                |
//                                               null
//
// A class appears by its name alone, so that most checks load nothing.
#pragma once

#include <string>
#include <vector>

#include "vm/classfile/bytecode/stack_effect.hpp"
#include "vm/oops/metaspace.hpp"

namespace cortado {

struct VerificationType {
  enum class Form : uint8_t { Plain, Null, Named, UninitializedThis, UninitializedNew };

  SlotKind kind = SlotKind::Unusable;
  Form form = Form::Plain;  // Plain unless it is a reference
  uint16_t origin = 0;      // the bci of an uninitialized object's `new`; a return address's target
  uint32_t narrow_name = 0;

  static VerificationType null() { return {SlotKind::Reference, Form::Null}; }
  static VerificationType uninitialized_this() {
    return {SlotKind::Reference, Form::UninitializedThis};
  }
  static VerificationType uninitialized(int bci) {
    return {SlotKind::Reference, Form::UninitializedNew, static_cast<uint16_t>(bci)};
  }
  // A class's name, or an array's descriptor.
  static VerificationType named(const Symbol* name) {
    return {SlotKind::Reference, Form::Named, 0, narrow_pointer(name)};
  }
  static VerificationType named(std::string_view name);
  static VerificationType of(const Operand& operand) {
    return operand.class_name.empty() ? VerificationType{operand.kind} : named(operand.class_name);
  }

  bool is_named() const { return form == Form::Named; }
  bool is_uninitialized() const { return form >= Form::UninitializedThis; }
  // Empty unless it is named.
  std::string_view name() const {
    return is_named() ? widen_pointer<Symbol>(narrow_name)->view() : "";
  }
  std::string to_string() const;

  bool operator==(const VerificationType&) const = default;
};

static_assert(sizeof(VerificationType) == 8);

// While it exists, the names that this thread's verifier makes up belong to the cohort of the class
// that it checks, and so go when that is unloaded.
class VerificationNames {
 public:
  explicit VerificationNames(const Klass& klass);
  ~VerificationNames();
  VerificationNames(const VerificationNames&) = delete;
  VerificationNames& operator=(const VerificationNames&) = delete;

  static const Symbol* intern(std::string_view name);

 private:
  Cohort* outer_;
};

struct TypedFrame {
  std::vector<VerificationType> locals;
  std::vector<VerificationType> stack;
  // In a constructor, until it has called another. Overwriting local 0 does not clear it.
  bool is_this_uninitialized = false;

  // On entry to the method. It has only the locals that hold arguments.
  static TypedFrame of_arguments(const Method& method);
};

// The descriptor of an array of the named class or array.
std::string array_name_of(std::string_view element_name);

}  // namespace cortado
