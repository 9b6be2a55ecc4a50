// The part of FormatChecks that looks at attributes (JVMS 4.7).
#include <algorithm>
#include <array>
#include <bitset>
#include <set>

#include "vm/classfile/bytecode/stack_effect.hpp"
#include "vm/classfile/parser/format_checks.hpp"
#include "vm/oops/class_versions.hpp"

namespace cortado {
namespace {

using Tag = ConstantTag;

constexpr size_t line_row_size = 4;
constexpr size_t variable_row_size = 10;

// What tells one row of a variable table from another: its range, its name and its slot.
std::array<uint16_t, 4> variable_key(const uint8_t* row) {
  return {read_u2(row), read_u2(row + 2), read_u2(row + 4), read_u2(row + 8)};
}

template <typename Action>
void for_each_row(Bytes table, size_t row_size, Action action) {
  for (size_t row = 2; row < table.size(); row += row_size) action(&table[row]);
}

}  // namespace

// Most attributes are plain tables. In a row, U is a Utf8 entry, C a Class and N a NameAndType; in
// lower case the index may also be 0. A dot is any two bytes.
struct FormatChecks::AttributeRule {
  enum Shape : uint8_t { Unchecked, OneRow, ByteCount, Table, RepeatableTable, Own };

  std::string_view name;
  unsigned places;
  Shape shape;
  std::string_view columns;
  void (FormatChecks::*check)(ClassFileReader&) const = nullptr;  // for Shape::Own

  bool may_repeat() const {
    return shape == RepeatableTable || (shape == OneRow && columns.empty());
  }
};

// Whoever reads an Unchecked attribute, or takes a dot for an index, must check it then: the
// library parses annotations, the verifier the StackMapTable, and reflection the names of
// parameters.
// clang-format off
const FormatChecks::AttributeRule FormatChecks::attribute_rules_[] = {
  {"Code",                    InMethod, AttributeRule::Own, "", &FormatChecks::check_code},
  {"LineNumberTable",         InCode,   AttributeRule::RepeatableTable, ".."},
  {"LocalVariableTable",      InCode,   AttributeRule::RepeatableTable, "..UU."},
  {"LocalVariableTypeTable",  InCode,   AttributeRule::RepeatableTable, "..UU."},
  {"StackMapTable",           InCode,   AttributeRule::Unchecked},
  {"Exceptions",              InMethod, AttributeRule::RepeatableTable, "C"},
  {"MethodParameters",        InMethod, AttributeRule::ByteCount, ".."},
  {"AnnotationDefault",       InMethod, AttributeRule::Unchecked},
  {"ConstantValue",           InField,  AttributeRule::OneRow, "."},
  {"SourceFile",              InClass,  AttributeRule::OneRow, "U"},
  {"SourceDebugExtension",    InClass,  AttributeRule::Unchecked},
  {"EnclosingMethod",         InClass,  AttributeRule::OneRow, "Cn"},
  {"NestHost",                InClass,  AttributeRule::OneRow, "C"},
  {"NestMembers",             InClass,  AttributeRule::Table, "C"},
  {"PermittedSubclasses",     InClass,  AttributeRule::Table, "C"},
  {"InnerClasses",            InClass,  AttributeRule::Own, "", &FormatChecks::check_inner_classes},
  {"BootstrapMethods",        InClass,  AttributeRule::Own, "", &FormatChecks::check_bootstrap_methods},
  {"Record",                  InClass,  AttributeRule::Own, "", &FormatChecks::check_record},
  {"Synthetic",               InClass | InField | InMethod, AttributeRule::OneRow, ""},
  {"Deprecated",              InClass | InField | InMethod, AttributeRule::OneRow, ""},
  {"Signature",                       InClass | InField | InMethod | InComponent, AttributeRule::OneRow, "U"},
  {"RuntimeVisibleAnnotations",       InClass | InField | InMethod | InComponent, AttributeRule::Unchecked},
  {"RuntimeInvisibleAnnotations",     InClass | InField | InMethod | InComponent, AttributeRule::Unchecked},
  {"RuntimeVisibleTypeAnnotations",   InClass | InField | InMethod | InComponent, AttributeRule::Unchecked},
  {"RuntimeInvisibleTypeAnnotations", InClass | InField | InMethod | InComponent, AttributeRule::Unchecked},
  {"RuntimeVisibleParameterAnnotations",   InMethod, AttributeRule::Unchecked},
  {"RuntimeInvisibleParameterAnnotations", InMethod, AttributeRule::Unchecked},
};
// clang-format on

void FormatChecks::check_attributes(Attributes attributes, Place place) const {
  std::bitset<std::size(attribute_rules_)> seen;
  const uint8_t* next = attributes.table + 2;
  for (int left = read_u2(attributes.table); left > 0; left--) {
    const std::string_view name = text_at(read_u2(next));
    const Bytes content(next + 6, read_u4(next + 2));
    next = content.data() + content.size();

    const AttributeRule* rule = std::ranges::find(attribute_rules_, name, &AttributeRule::name);
    if (rule == std::end(attribute_rules_) || (rule->places & place) == 0) continue;
    if (!is_at_least(class_version::first_with_attribute(name))) continue;
    const size_t number = rule - attribute_rules_;
    if (seen[number] && !rule->may_repeat()) malformed("Multiple {} attributes", name);
    seen[number] = true;

    ClassFileReader in(content);
    switch (rule->shape) {
      case AttributeRule::Unchecked: continue;
      case AttributeRule::Own: (this->*rule->check)(in); break;
      case AttributeRule::OneRow: check_row(in, rule->columns); break;
      default:
        for (int rows = rule->shape == AttributeRule::ByteCount ? in.u1() : in.u2(); rows > 0;
             rows--) {
          check_row(in, rule->columns);
        }
    }
    if (!in.at_end()) malformed("Wrong {} attribute length", name);
  }
}

void FormatChecks::check_row(ClassFileReader& in, std::string_view columns) const {
  for (const char column : columns) {
    const int index = in.u2();
    if (column == 'U' || (column == 'u' && index != 0)) check_tag(pool_, index, Tag::Utf8);
    if (column == 'C' || (column == 'c' && index != 0)) check_tag(pool_, index, Tag::Class);
    if (column == 'n' && index != 0) check_tag(pool_, index, Tag::NameAndType);
  }
}

void FormatChecks::check_constant_value(const Field& field) const {
  const auto value = field.attribute("ConstantValue");
  if (!value) return;
  const int index = read_u2(value->data());
  const Tag tag = pool_.tag(index);
  if (tag == Tag::String || (tag >= Tag::Integer && tag <= Tag::Double)) {
    const Operand found = constant_type(pool_, index);
    const Operand declared = Operand::of(field.descriptor->view());
    if (found.kind == declared.kind && found.class_name == declared.class_name) return;
  }
  malformed("Inconsistent constant value type for field {}", field.name->view());
}

void FormatChecks::check_code(ClassFileReader& in) const {
  in.u2();  // max_stack
  const int max_locals = in.u2();
  const uint32_t length = in.u4();
  if (length == 0 || length > UINT16_MAX) malformed("Invalid method Code length {}", length);
  in.take(length);
  for (int left = in.u2(); left > 0; left--) {
    const uint32_t start = in.u2();
    const uint32_t end = in.u2();
    if (start >= end || end > length) malformed("Illegal exception table range");
    if (in.u2() >= length) malformed("Illegal exception table handler");
    check_row(in, "c");
  }
  const Attributes attributes = in.attributes();
  check_attributes(attributes, InCode);
  check_debug_tables(attributes, {length, max_locals});
}

void FormatChecks::check_debug_tables(Attributes attributes, CodeSize code) const {
  std::set<std::array<uint16_t, 4>> variables;
  std::set<std::array<uint16_t, 4>> generic_variables;
  attributes.for_each(pool_, [&](std::string_view name, Bytes table) {
    if (!is_at_least(class_version::first_with_attribute(name))) return;
    const bool is_generic = name == "LocalVariableTypeTable";
    if (name == "LineNumberTable") {
      for_each_row(table, line_row_size, [&](const uint8_t* row) {
        if (read_u2(row) >= code.length) malformed("Invalid pc in LineNumberTable");
      });
    } else if (name == "LocalVariableTable" || is_generic) {
      for_each_row(table, variable_row_size, [&](const uint8_t* row) {
        check_variable(row, code, is_generic);
        const bool is_new =
            (is_generic ? generic_variables : variables).insert(variable_key(row)).second;
        if (!is_new && is_at_least(class_version::java_5)) malformed("Duplicated {} entry", name);
      });
    }
  });
  if (!variables.empty() && !std::ranges::includes(variables, generic_variables)) {
    malformed("LocalVariableTypeTable entry does not match any LocalVariableTable entry");
  }
}

void FormatChecks::check_variable(const uint8_t* row, CodeSize code, bool is_generic) const {
  const uint32_t start = read_u2(row);
  const std::string_view name = text_at(read_u2(row + 4));
  const std::string_view descriptor = text_at(read_u2(row + 6));
  if (start >= code.length || start + read_u2(row + 2) > code.length) {
    malformed("Invalid range for local variable {}", name);
  }
  if (is_generic) {
    check_member_name(name, MemberKind::Field);
  } else {
    check_signature(name, descriptor, MemberKind::Field);
  }
  const int slots = is_generic ? 1 : Operand::of(descriptor).slots();
  if (read_u2(row + 8) + slots > code.max_locals) {
    malformed("Invalid index {} for local variable {}", read_u2(row + 8), name);
  }
}

void FormatChecks::check_bootstrap_methods(ClassFileReader& in) const {
  for (int left = in.u2(); left > 0; left--) {
    check_tag(pool_, in.u2(), Tag::MethodHandle);
    for (int arguments = in.u2(); arguments > 0; arguments--) {
      const int index = in.u2();
      if (!is_loadable(pool_.tag(index))) {
        malformed("Bootstrap argument {} has a bad constant type", index);
      }
    }
  }
}

void FormatChecks::check_inner_classes(ClassFileReader& in) const {
  constexpr unsigned known_modifiers = 0x763f;
  std::set<std::array<unsigned, 4>> rows;
  for (int left = in.u2(); left > 0; left--) {
    const uint8_t* row = in.position();
    check_row(in, "Ccu.");
    const uint16_t inner = read_u2(row);
    const uint16_t outer = read_u2(row + 2);
    const AccessFlags access{read_u2(row + 6)};
    if (inner == outer) malformed("Class is both outer and inner class");
    if (outer != 0 && pool_.text(pool_.first_link(outer)).starts_with('[')) {
      malformed("Outer class is an array class in InnerClasses attribute");
    }
    check_class_modifiers(access);
    const bool is_new =
        rows.insert({inner, outer, read_u2(row + 4), access.bits & known_modifiers}).second;
    if (!is_new && is_at_least(class_version::java_5)) malformed("Duplicate entry in InnerClasses");
  }
}

void FormatChecks::check_record(ClassFileReader& in) const {
  for (int left = in.u2(); left > 0; left--) {
    const std::string_view name = text_at(in.u2());
    check_signature(name, text_at(in.u2()), MemberKind::Field);
    check_attributes(in.attributes(), InComponent);
  }
}

void FormatChecks::check_class_attributes() const {
  check_attributes(klass_.attributes, InClass);
  if (klass_.attribute("NestHost") && klass_.attribute("NestMembers")) {
    malformed("Conflicting NestHost and NestMembers attributes");
  }
  if (klass_.access.is_final() && klass_.attribute("PermittedSubclasses")) {
    malformed("PermittedSubclasses attribute on a final class");
  }
  const auto bootstraps = klass_.attribute("BootstrapMethods");
  const int count = bootstraps ? read_u2(bootstraps->data()) : 0;
  for (int index = 1; index < pool_.size(); index++) {
    if (pool_.tag(index) >= Tag::Dynamic && pool_.first_link(index) >= count) {
      malformed("Missing bootstrap method for constant pool index {}", index);
    }
  }
}

}  // namespace cortado
