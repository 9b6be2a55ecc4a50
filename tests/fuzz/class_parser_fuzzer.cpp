// Whatever passes the format checks must be safe to read in place, however late. This reads all
// that reflection, linking and stack traces can ask for, and checks each index that it is given.
//
// Instrument: vm/classfile/parser/*.cpp vm/jdk/reflection/class_queries.cpp vm/base/utf8.cpp
// Instrument: vm/oops/constant_pool.cpp vm/oops/descriptor.cpp
// Instrument: vm/oops/klass.cpp vm/oops/members.cpp
// Seeds: classes
#include "tests/fuzz/class_input.hpp"
#include "tests/fuzz/fuzz_target.hpp"
#include "vm/base/check.hpp"
#include "vm/classfile/bootstrap_specifier.hpp"
#include "vm/classfile/bytecode/stack_effect.hpp"
#include "vm/classfile/parser/source_attributes.hpp"
#include "vm/jdk/reflection/class_queries.hpp"
#include "vm/oops/descriptor.hpp"

namespace cortado {
namespace {

using Tag = ConstantTag;

// An entry of another kind would be read from within the class file, where ASan sees no fault.
void expect(const ConstantPool& pool, int index, Tag tag) {
  if (pool.tag(index) != tag) fatal("an index leads to the wrong kind of constant");
  if (tag == Tag::Class || tag == Tag::NameAndType) expect(pool, pool.first_link(index), Tag::Utf8);
  if (tag == Tag::NameAndType) expect(pool, pool.second_link(index), Tag::Utf8);
}

void expect_unless_zero(const ConstantPool& pool, int index, Tag tag) {
  if (index != 0) expect(pool, index, tag);
}

void ask_about_signature(const ConstantPool& pool, const Attributes& attributes) {
  if (const auto signature = generic_signature(pool, attributes))
    expect(pool, *signature, Tag::Utf8);
}

void ask_about_variable(const Member& variable) {
  if (!is_field_descriptor(variable.descriptor->view())) fatal("a variable has no type");
  ask_about_signature(variable.holder->pool, variable.attributes);
}

void ask_about_parameters(const Method& method) {
  try {
    for (const MethodParameter& parameter :
         method_parameters(method).value_or(std::vector<MethodParameter>()))
      expect_unless_zero(method.holder->pool, parameter.name, Tag::Utf8);
  } catch (const MalformedClass&) {
    // The documented refusal.
  }
}

void ask_about_method(const Method& method) {
  const ConstantPool& pool = method.holder->pool;
  method.declaration();
  ask_about_signature(pool, method.attributes);
  ask_about_parameters(method);
  for (const int index : listed_classes(method.attribute("Exceptions")))
    expect(pool, index, Tag::Class);
  for (int i = 0; i < method.handler_count(); i++)
    expect_unless_zero(pool, method.handler(i).catch_type, Tag::Class);
  for (const int bci : {0, static_cast<int>(method.code.size()) - 1}) {
    method.line_at(bci);
    for (int slot = 0; slot < std::min<int>(method.max_locals, 8); slot++)
      method.local_name(slot, bci);
  }
}

void ask_about_relatives(const Klass& klass) {
  const ConstantPool& pool = klass.pool;
  for (const InnerClass& row : inner_classes(klass)) {
    expect(pool, row.inner, Tag::Class);
    expect_unless_zero(pool, row.outer, Tag::Class);
    expect_unless_zero(pool, row.name, Tag::Utf8);
  }
  if (const auto enclosing = enclosing_method(klass)) {
    expect(pool, enclosing->holder, Tag::Class);
    expect_unless_zero(pool, enclosing->method, Tag::NameAndType);
  }
  if (const auto host = klass.attribute("NestHost"))
    expect(pool, ClassFileReader(*host).u2(), Tag::Class);
  for (const std::string_view list : {"NestMembers", "PermittedSubclasses"}) {
    for (const int index : listed_classes(klass.attribute(list))) expect(pool, index, Tag::Class);
  }
}

void ask_about_bootstraps(const Klass& klass) {
  for (int index = 1; index < klass.pool.size(); index++) {
    if (klass.pool.tag(index) < Tag::Dynamic) continue;
    expect(klass.pool, klass.pool.second_link(index), Tag::NameAndType);
    const BootstrapSpecifier specifier(klass, index);
    expect(klass.pool, specifier.method(), Tag::MethodHandle);
    for (int i = 0; i < specifier.argument_count(); i++) {
      if (!is_loadable(klass.pool.tag(specifier.argument(i)))) fatal("an argument is no constant");
    }
  }
}

}  // namespace

void fuzz(std::string_view input) {
  Klass* klass = parse_input(current_classes(), input);
  if (klass == nullptr) return;
  klass->source_file();
  source_name(klass);
  source_modifiers(klass);
  ask_about_signature(klass->pool, klass->attributes);
  ask_about_relatives(*klass);
  ask_about_bootstraps(*klass);
  for (const Member& component : record_components(*klass).value_or(std::vector<Member>()))
    ask_about_variable(component);
  for (const Field& field : klass->fields) ask_about_variable(field);
  for (const Method& method : klass->methods) ask_about_method(method);
}

}  // namespace cortado
