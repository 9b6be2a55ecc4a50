// A record's toString, hashCode and equals. The site's static arguments are the record's class, its
// components' names separated by semicolons, and a getter for each component's field.
#include "vm/base/format.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/accelerators/direct_links/call_site.hpp"
#include "vm/jdk/accelerators/direct_links/concatenation.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/strings.hpp"

namespace cortado::direct_links {
namespace {

const JdkClass objects{"java/util/Objects"};
const JdkMethod simple_name{"java/lang/Class", "getSimpleName", "()Ljava/lang/String;"};

using Components = std::vector<const Field*>;

Components take_components(CallSite& site) {
  const std::string_view names = site.take_string();
  const ConstantPool& pool = site.caller->pool;
  Components components;
  std::string field_names;
  while (site.has_arguments()) {
    const int getter = site.take(ConstantTag::MethodHandle);
    const int reference = pool.handle_member(getter);
    expect(pool.handle_kind(getter) == HandleKind::GetField &&
           resolve_class_at(site.caller, pool.first_link(reference)) == site.caller);
    const Field* field = resolve_field_at(site.caller, reference, false);
    field_names += format("{}{}", components.empty() ? "" : ";", field->name->view());
    components.push_back(field);
  }
  expect(names == field_names);
  return components;
}

void load_component(MethodWriter& method, Local record, const Field* field) {
  ClassWriter& writer = method.holder;
  method.load(record);
  method.emit(Opcode::getfield, writer.member(ConstantTag::Fieldref, writer.klass(field->holder),
                                              field->name->view(), field->descriptor->view()));
}

// Such as Double.compare, with `arity` parameters of the primitive type.
void call_wrapper(MethodWriter& method, BasicType type, std::string_view name, size_t arity) {
  method.invoke(Opcode::invokestatic, boot_class(info(type).box_class), name,
                format("({})I", std::string(arity, info(type).letter)));
}

void write_to_string(MethodWriter& method, Klass* record, const Components& components) {
  Concatenation text;
  text.suffix = string_text(simple_name.call<Object*>(Handle(record->mirror()))) + '[';
  for (const Field* field : components) {
    load_component(method, method.parameters[0], field);
    text.parts.push_back({format("{}{}=", std::exchange(text.suffix, ", "), field->name->view()),
                          method.store(field->type)});
  }
  text.suffix = components.empty() ? text.suffix + ']' : "]";
  finish_with(method, std::move(text));
}

void write_hash_code(MethodWriter& method, const Components& components) {
  method.emit(Opcode::iconst_0);
  for (const Field* field : components) {
    method.push_int(31);
    method.emit(Opcode::imul);
    load_component(method, method.parameters[0], field);
    if (field->type == BasicType::Reference) {
      method.invoke(Opcode::invokestatic, objects.get(), "hashCode", "(Ljava/lang/Object;)I");
    } else if (field->type != BasicType::Int) {
      call_wrapper(method, field->type, "hashCode", 1);
    }
    method.emit(Opcode::iadd);
  }
  method.return_a(BasicType::Int);
  method.finish(3);
}

// Compares the two values on the stack, and returns a branch that is taken if they differ.
int branch_unless_equal(MethodWriter& method, BasicType type) {
  if (type == BasicType::Reference) {
    method.invoke(Opcode::invokestatic, objects.get(), "equals",
                  "(Ljava/lang/Object;Ljava/lang/Object;)Z");
    return method.branch(Opcode::ifeq);
  }
  if (type != BasicType::Float && info(type).slots == 1) return method.branch(Opcode::if_icmpne);
  call_wrapper(method, type, "compare", 2);
  return method.branch(Opcode::ifne);
}

void write_equals(MethodWriter& method, Klass* record, const Components& components) {
  const Local self = method.parameters[0];
  const Local other = method.parameters[1];
  method.load(self);
  method.load(other);
  const int is_same = method.branch(Opcode::if_acmpeq);
  method.load(other);
  method.emit(Opcode::instanceof_, method.holder.klass(record));
  std::vector<int> differences = {method.branch(Opcode::ifeq)};
  // The library starts at the last component, which a component's own equals can notice.
  for (auto field = components.rbegin(); field != components.rend(); ++field) {
    load_component(method, self, *field);
    load_component(method, other, *field);
    differences.push_back(branch_unless_equal(method, (*field)->type));
  }
  method.land(is_same);
  method.emit(Opcode::iconst_1);
  method.return_a(BasicType::Boolean);
  for (const int difference : differences) method.land(difference);
  method.emit(Opcode::iconst_0);
  method.return_a(BasicType::Boolean);
  method.finish(4);
}

}  // namespace

LinkedCall link_record_method(CallSite& site) {
  Klass* record = site.take_class();
  expect(record == site.caller);
  const Components components = take_components(site);
  const auto is = [&](std::string_view name, std::string_view rest_of_descriptor) {
    return site.name == name &&
           site.signature.descriptor() == format("({}{}", record->descriptor(), rest_of_descriptor);
  };

  ClassWriter writer(record, "$$Record");
  MethodWriter method(writer, adapter_access, site.name, site.signature);
  if (is("toString", ")Ljava/lang/String;")) {
    write_to_string(method, record, components);
  } else if (is("hashCode", ")I")) {
    write_hash_code(method, components);
  } else {
    expect(is("equals", "Ljava/lang/Object;)Z"));
    write_equals(method, record, components);
  }
  return {adapter_of(writer.define()), nullptr};
}

}  // namespace cortado::direct_links
