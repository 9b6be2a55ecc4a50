// The format checks of JVMS 4.8. The rest of the VM reads a class file in place without looking
// where it steps, and these are what make that safe. Each throws MalformedClass.
//
// format_checks.cpp has the constants, names and modifiers, and attribute_checks.cpp the
// attributes. The instructions are left until the class is linked (verifier/verifier.hpp).
#pragma once

#include <string_view>

#include "vm/classfile/parser/class_file_reader.hpp"
#include "vm/oops/klass.hpp"

namespace cortado {

// Returns the index.
int check_tag(const ConstantPool& pool, int index, ConstantTag tag);

// The parser calls each check as soon as it has read that part of `klass`.
class FormatChecks {
 public:
  explicit FormatChecks(const Klass& klass) : klass_(klass), pool_(klass.pool) {}

  void check_constant_pool() const;
  void check_field(const Field& field) const;
  void check_method(const Method& method) const;
  void check_class() const;

 private:
  enum class MemberKind : uint8_t { Field, Method };
  // Where an attribute can be. Anywhere else it is ignored, as unknown ones are.
  enum Place : uint8_t { InClass = 1, InField = 2, InMethod = 4, InCode = 8, InComponent = 16 };
  struct AttributeRule;
  struct CodeSize {
    uint32_t length = 0;
    int max_locals = 0;
  };

  std::string_view text_at(int index) const;
  bool is_at_least(int version) const { return klass_.major_version >= version; }

  void check_constant(int index) const;
  void check_member_reference(int index, MemberKind kind) const;
  void check_method_handle(int index) const;
  void check_class_name(std::string_view name) const;
  void check_identifier(std::string_view name) const;
  void check_member_name(std::string_view name, MemberKind kind) const;
  void check_signature(std::string_view name, std::string_view descriptor, MemberKind kind) const;
  void check_identifiers_in(std::string_view descriptor) const;

  void check_class_modifiers(AccessFlags access) const;
  bool has_legal_modifiers(const Field& field) const;
  bool has_legal_modifiers(const Method& method) const;

  static const AttributeRule attribute_rules_[];
  void check_attributes(Attributes attributes, Place place) const;
  void check_row(ClassFileReader& in, std::string_view columns) const;
  void check_constant_value(const Field& field) const;
  void check_code(ClassFileReader& in) const;
  void check_debug_tables(Attributes attributes, CodeSize code) const;
  void check_variable(const uint8_t* row, CodeSize code, bool is_generic) const;
  void check_bootstrap_methods(ClassFileReader& in) const;
  void check_inner_classes(ClassFileReader& in) const;
  void check_record(ClassFileReader& in) const;
  void check_class_attributes() const;

  const Klass& klass_;
  const ConstantPool& pool_;
};

}  // namespace cortado
