#include "vm/classfile/parser/format_checks.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "vm/base/utf8.hpp"
#include "vm/oops/class_versions.hpp"
#include "vm/oops/descriptor.hpp"

namespace cortado {
namespace {

using Tag = ConstantTag;
using namespace class_version;
using Bit = AccessFlags::Bit;

// The modifiers that only these checks care about.
constexpr unsigned bridge = 0x0040;
constexpr unsigned transient = 0x0080;
constexpr unsigned strict = 0x0800;
constexpr unsigned annotation = 0x2000;
constexpr unsigned enumeration = 0x4000;

std::string_view name_of(Tag tag) {
  switch (tag) {
    case Tag::Utf8: return "text";
    case Tag::Class: return "a class";
    case Tag::NameAndType: return "a name and type";
    case Tag::MethodHandle: return "a method handle";
    default: return "a member reference";
  }
}

int first_version_with(Tag tag) {
  if (tag == Tag::Dynamic) return java_11;
  return tag >= Tag::MethodHandle ? java_7 : 0;
}

bool is_ascii(char c) { return (c & 0x80) == 0; }

bool is_in_shortest_form(std::string_view text) {
  return std::ranges::all_of(text, is_ascii) ||
         encode_modified_utf8(decode_modified_utf8(text)) == text;
}

// Slashes are for the caller to judge. Beyond ASCII, every character passes for a letter.
bool is_java_identifier(std::string_view name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_legal = [&](char c) {
    const bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || !is_ascii(c);
    return is_letter || is_digit(c) || c == '_' || c == '$' || c == '/';
  };
  return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_legal);
}

bool has_one_visibility(AccessFlags access) {
  return std::popcount(static_cast<unsigned>(access.bits &
                                             (Bit::Public | Bit::Private | Bit::Protected))) <= 1;
}

template <typename T>
void check_no_duplicates(std::span<T> members, std::string_view kind) {
  std::vector<std::pair<const Symbol*, const Symbol*>> keys;
  for (const Member& member : members) keys.emplace_back(member.name, member.descriptor);
  std::ranges::sort(keys);
  const auto twin = std::ranges::adjacent_find(keys);
  if (twin == keys.end()) return;
  malformed(R"(Duplicate {} name "{}" with signature "{}")", kind, twin->first->view(),
            twin->second->view());
}

}  // namespace

int check_tag(const ConstantPool& pool, int index, ConstantTag tag) {
  if (pool.tag(index) == tag) return index;
  malformed("Invalid constant pool index {} where {} is needed", index, name_of(tag));
}

std::string_view FormatChecks::text_at(int index) const {
  return pool_.text(check_tag(pool_, index, Tag::Utf8));
}

void FormatChecks::check_constant_pool() const {
  for (int index = 1; index < pool_.size(); index++) check_constant(index);
}

void FormatChecks::check_constant(int index) const {
  const Tag tag = pool_.tag(index);
  if (!is_at_least(first_version_with(tag))) {
    malformed("Constant tag {} needs version {} or later", static_cast<int>(tag),
              first_version_with(tag));
  }
  switch (tag) {
    case Tag::Utf8:
      if (!is_modified_utf8(pool_.text(index)) ||
          (is_at_least(java_1_4) && !is_in_shortest_form(pool_.text(index)))) {
        malformed("Illegal UTF8 string in constant pool");
      }
      break;
    case Tag::Long:
    case Tag::Double:
      if (index + 1 == pool_.size()) malformed("Invalid constant pool entry {}", index);
      break;
    case Tag::Class: return check_class_name(text_at(pool_.first_link(index)));
    case Tag::String: text_at(pool_.first_link(index)); break;
    case Tag::MethodType:
      return check_signature("type", text_at(pool_.first_link(index)), MemberKind::Method);
    case Tag::NameAndType: {
      const std::string_view descriptor = text_at(pool_.second_link(index));
      return check_signature(text_at(pool_.first_link(index)), descriptor,
                             descriptor.starts_with('(') ? MemberKind::Method : MemberKind::Field);
    }
    case Tag::Fieldref:
    case Tag::Dynamic: return check_member_reference(index, MemberKind::Field);
    case Tag::Methodref:
    case Tag::InterfaceMethodref:
    case Tag::InvokeDynamic: return check_member_reference(index, MemberKind::Method);
    case Tag::MethodHandle: return check_method_handle(index);
    default: break;
  }
}

// Its NameAndType is checked as an entry of its own; here it only has to be of the right kind.
void FormatChecks::check_member_reference(int index, MemberKind kind) const {
  if (pool_.tag(index) < Tag::Dynamic) check_tag(pool_, pool_.first_link(index), Tag::Class);
  const int pair = check_tag(pool_, pool_.second_link(index), Tag::NameAndType);
  const std::string_view name = text_at(pool_.first_link(pair));
  const std::string_view descriptor = text_at(pool_.second_link(pair));
  if (descriptor.starts_with('(') != (kind == MemberKind::Method)) {
    check_signature(name, descriptor, kind);
  }
  if (pool_.tag(index) == Tag::Methodref && name == "<clinit>") {
    malformed("Bad method name at constant pool index {}", index);
  }
}

void FormatChecks::check_method_handle(int index) const {
  using enum HandleKind;
  const HandleKind kind = pool_.handle_kind(index);
  if (kind < GetField || kind > InvokeInterface) {
    malformed("Bad method handle kind at constant pool index {}", index);
  }
  const int member = pool_.handle_member(index);
  const bool names_interface =
      kind == InvokeInterface ||
      ((kind == InvokeStatic || kind == InvokeSpecial) && is_at_least(java_8) &&
       pool_.tag(member) == Tag::InterfaceMethodref);
  const Tag method_tag = names_interface ? Tag::InterfaceMethodref : Tag::Methodref;
  check_tag(pool_, member, kind < InvokeVirtual ? Tag::Fieldref : method_tag);
  if (kind < InvokeVirtual) return;
  const int pair = check_tag(pool_, pool_.second_link(member), Tag::NameAndType);
  if ((text_at(pool_.first_link(pair)) == "<init>") != (kind == NewInvokeSpecial)) {
    malformed("Bad method name in the method handle at constant pool index {}", index);
  }
}

void FormatChecks::check_class_name(std::string_view name) const {
  const bool is_array = name.starts_with('[');
  if (is_array ? !is_field_descriptor(name) : !is_class_name(name)) {
    malformed("Illegal class name \"{}\"", name);
  }
  is_array ? check_identifiers_in(name) : check_identifier(name);
}

void FormatChecks::check_identifier(std::string_view name) const {
  if (is_at_least(java_5) || is_java_identifier(name)) return;
  malformed("Illegal name \"{}\" (below version 49, names must be Java identifiers)", name);
}

void FormatChecks::check_member_name(std::string_view name, MemberKind kind) const {
  const bool is_method = kind == MemberKind::Method;
  if (is_method && (name == "<init>" || name == "<clinit>")) return;
  if (name.empty() || name.find_first_of(is_method ? ".;[/<>" : ".;[/") != std::string_view::npos) {
    malformed("Illegal {} name \"{}\"", is_method ? "method" : "field", name);
  }
  check_identifier(name);
}

void FormatChecks::check_signature(std::string_view name, std::string_view descriptor,
                                   MemberKind kind) const {
  check_member_name(name, kind);
  const bool is_method = kind == MemberKind::Method;
  const bool is_valid = is_method ? is_method_descriptor(descriptor) &&
                                        (!name.starts_with('<') || descriptor.ends_with(")V"))
                                  : is_field_descriptor(descriptor);
  const bool gives_initializer_arguments =
      is_method && name == "<clinit>" && is_at_least(java_7) && descriptor != "()V";
  if (!is_valid || gives_initializer_arguments) {
    malformed(R"({} "{}" has illegal signature "{}")", is_method ? "Method" : "Field", name,
              descriptor);
  }
  check_identifiers_in(descriptor);
}

void FormatChecks::check_identifiers_in(std::string_view descriptor) const {
  if (is_at_least(java_5)) return;
  for (size_t start = descriptor.find('L'); start != std::string_view::npos;) {
    const size_t end = descriptor.find(';', start);
    check_identifier(descriptor.substr(start + 1, end - start - 1));
    start = descriptor.find('L', end);
  }
}

void FormatChecks::check_class_modifiers(AccessFlags access) const {
  if (access.has(Bit::Module) && is_at_least(java_9)) malformed("A module is marked as a class");
  unsigned forbidden = access.is_abstract() || access.is_interface() ? Bit::Final : 0;
  if (is_at_least(java_5))
    forbidden |= access.is_interface() ? Bit::Super | enumeration : annotation;
  const bool lacks_abstract = access.is_interface() && !access.is_abstract() && is_at_least(java_6);
  if (access.has(forbidden) || lacks_abstract) {
    malformed("Illegal class modifiers 0x{:X}", access.bits);
  }
}

bool FormatChecks::has_legal_modifiers(const Field& field) const {
  const AccessFlags access = field.access;
  if (!has_one_visibility(access) || (access.is_final() && access.is_volatile())) return false;
  if (!klass_.is_interface()) return true;
  return access.is_public() && access.is_static() && access.is_final() &&
         !access.has(transient | (is_at_least(java_5) ? enumeration : 0));
}

bool FormatChecks::has_legal_modifiers(const Method& method) const {
  const AccessFlags access = method.access;
  if (method.is_class_initializer()) return access.is_static() || !is_at_least(java_7);
  unsigned forbidden = 0;
  if (access.is_abstract()) {
    forbidden |= Bit::Private | Bit::Static | Bit::Final | Bit::Native;
    if (is_at_least(java_5)) forbidden |= Bit::Synchronized | (is_at_least(java_17) ? 0 : strict);
  }
  if (method.is_constructor()) {
    forbidden |= Bit::Static | Bit::Final | Bit::Synchronized | Bit::Native | Bit::Abstract;
    if (is_at_least(java_5)) forbidden |= bridge;
  }
  if (klass_.is_interface()) {
    forbidden |=
        Bit::Protected | Bit::Final | Bit::Native | (is_at_least(java_5) ? Bit::Synchronized : 0);
    const bool is_allowed = is_at_least(java_8) ? access.has(Bit::Public | Bit::Private)
                                                : access.is_public() && access.is_abstract();
    if (!is_allowed || method.is_constructor()) return false;
  }
  return has_one_visibility(access) && !access.has(forbidden);
}

void FormatChecks::check_field(const Field& field) const {
  check_signature(field.name->view(), field.descriptor->view(), MemberKind::Field);
  if (!has_legal_modifiers(field)) {
    malformed("Field {} has illegal modifiers 0x{:X}", field.name->view(), field.access.bits);
  }
  check_attributes(field.attributes, InField);
  if (field.is_static()) check_constant_value(field);
}

void FormatChecks::check_method(const Method& method) const {
  const std::string_view name = method.name->view();
  check_signature(name, method.descriptor->view(), MemberKind::Method);
  if (!has_legal_modifiers(method)) {
    malformed("Method {} has illegal modifiers 0x{:X}", name, method.access.bits);
  }
  check_attributes(method.attributes, InMethod);
  const bool needs_code =
      method.is_class_initializer() || !method.access.has(Bit::Abstract | Bit::Native);
  if (method.attribute("Code").has_value() == needs_code) return;
  if (needs_code)
    malformed("Absent Code attribute in method {}, which is not native or abstract", name);
  malformed("Code attribute in native or abstract method {}", name);
}

void FormatChecks::check_class() const {
  check_class_modifiers(klass_.access);
  check_no_duplicates(klass_.fields, "field");
  check_no_duplicates(klass_.methods, "method");
  check_class_attributes();
}

}  // namespace cortado
