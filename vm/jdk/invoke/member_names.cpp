#include "vm/jdk/invoke/member_names.hpp"

#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/loading/sought_name.hpp"
#include "vm/jdk/invoke/method_handles.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/strings.hpp"

namespace cortado {
namespace {

constexpr std::string_view member_name_class = "java/lang/invoke/MemberName";
const JdkField<Object*> class_field{member_name_class, "clazz"};
const JdkField<Object*> name_field{member_name_class, "name"};
const JdkField<Object*> type_field{member_name_class, "type"};
const JdkField<int32_t> flags_field{member_name_class, "flags"};

const JdkField<Object*> method_type_result{"java/lang/invoke/MethodType", "rtype"};
const JdkField<Array*> method_type_parameters{"java/lang/invoke/MethodType", "ptypes"};

void fill(const Handle& member_name, const Member* member, HandleKind kind, int32_t flags) {
  flags |= member->access.bits | static_cast<int32_t>(kind) << member_flags::kind_shift;
  flags_field.set(member_name, flags);
  jdk::member_name_target.set(member_name, narrow_pointer(member));
  class_field.set(member_name, member->holder->mirror());
}

void fill_method(const Handle& member_name, const Method* method, HandleKind kind) {
  int32_t flags = method->is_constructor() ? member_flags::is_constructor : member_flags::is_method;
  if (method->is_caller_sensitive) flags |= member_flags::caller_sensitive;
  fill(member_name, method, kind, flags);
}

void fill_field(const Handle& member_name, const Field* field, bool is_setter) {
  const HandleKind getter = field->is_static() ? HandleKind::GetStatic : HandleKind::GetField;
  const HandleKind setter = field->is_static() ? HandleKind::PutStatic : HandleKind::PutField;
  const int32_t trust = field->is_trusted_final() ? member_flags::trusted_final : 0;
  fill(member_name, field, is_setter ? setter : getter, member_flags::is_field | trust);
}

// The cheapest kind of call that reaches the right method for every receiver.
HandleKind natural_kind(const Method* method) {
  if (method->is_static()) return HandleKind::InvokeStatic;
  if (method->vtable_index == Method::no_vtable_index || method->access.is_final()) {
    return HandleKind::InvokeSpecial;
  }
  return method->holder->is_interface() ? HandleKind::InvokeInterface : HandleKind::InvokeVirtual;
}

InvokeKind invoke_kind(HandleKind kind) {
  switch (kind) {
    case HandleKind::InvokeVirtual: return InvokeKind::Virtual;
    case HandleKind::InvokeStatic: return InvokeKind::Static;
    case HandleKind::InvokeInterface: return InvokeKind::Interface;
    default: return InvokeKind::Special;
  }
}

// MemberName.type is a Class, a MethodType or a descriptor.
std::string descriptor_of_type(const Object* type) {
  if (jdk::string.is_exactly(type->klass())) return string_text(type);
  if (jdk::klass.is_exactly(type->klass())) return klass_of_mirror(type)->descriptor();

  std::string descriptor = "(";
  const Array* parameters = method_type_parameters.get(type);
  for (int32_t i = 0; i < parameters->length(); i++) {
    descriptor += descriptor_of_type(parameters->at(i));
  }
  return descriptor + ')' + descriptor_of_type(method_type_result.get(type));
}

// The library checks access to a field, and whether it is static, once it has seen the modifiers.
void resolve_as_field(const Handle& member_name, Klass* klass, NameAndType member) {
  const Field* field = lookup_field(klass, member.name, member.descriptor);
  if (field == nullptr) throw_new(errors::no_such_field, member.name->view());
  fill_field(member_name, field, kind_of_member_name(member_name.get()) >= HandleKind::PutField);
}

void resolve_as_method(const Handle& member_name, Klass* accessor, Klass* klass,
                       NameAndType member) {
  const HandleKind asked = kind_of_member_name(member_name.get());
  Method* method = resolve_handle_method(asked, accessor, klass, member);
  if (is_signature_polymorphic(method)) {
    method = linker_method(method, member.descriptor);
    // `invoke` and its like need an appendix, for which a MemberName has no room.
    if (method == nullptr) throw_new(errors::no_such_method, "method resolution failed");
  }

  const HandleKind kind = natural_kind(method);
  if (invoke_kind(asked) == InvokeKind::Special) {
    fill_method(member_name, method, HandleKind::InvokeSpecial);
  } else if (kind == HandleKind::InvokeInterface && !klass->is_interface()) {
    // The class inherits it from an interface. The library expects a virtual method of the class.
    fill_method(member_name, method, HandleKind::InvokeVirtual);
    class_field.set(member_name, klass->mirror());
  } else {
    fill_method(member_name, method, kind);
  }
}

}  // namespace

void init_member_name(const Handle& member_name, Method* method) {
  fill_method(member_name, method, natural_kind(method));
}

void init_member_name(const Handle& member_name, Field* field) {
  fill_field(member_name, field, false);
}

void expand_member_name(const Handle& member_name) {
  const auto* member = widen_pointer<Member>(jdk::member_name_target.get(member_name));
  if (member == nullptr) throw_new(errors::internal, "nothing to expand");
  if (class_field.get(member_name) == nullptr) {
    class_field.set(member_name, member->holder->mirror());
  }
  if (name_field.get(member_name) == nullptr) {
    name_field.set(member_name, intern_string(member->name->view()));
  }
  if (type_field.get(member_name) == nullptr) {
    type_field.set(member_name, new_string(member->descriptor->view()));
  }
}

void resolve_member_name(const Handle& member_name, Klass* accessor) {
  if (jdk::member_name_target.get(member_name) != 0) return;
  const Object* mirror = class_field.get(member_name);
  const Object* name = name_field.get(member_name);
  const Object* type = type_field.get(member_name);
  if (mirror == nullptr || name == nullptr || type == nullptr) {
    throw_new(errors::illegal_argument, "nothing to resolve");
  }

  Klass* klass = klass_of_mirror(mirror);
  // The names are needed only for the search, and either class outlasts that.
  Cohort& holder =
      cohort_of(klass->mortal_cohort != nullptr || accessor == nullptr ? klass : accessor);
  const SoughtName sought_name(holder, string_text(name));
  const SoughtName sought_type(holder, descriptor_of_type(type));
  const NameAndType member{sought_name.get(), sought_type.get()};
  if (klass->is_array()) klass = klass->super;
  if (is_field_kind(kind_of_member_name(member_name.get()))) {
    resolve_as_field(member_name, klass, member);
  } else {
    resolve_as_method(member_name, accessor, klass, member);
  }
}

Method* resolve_handle_method(HandleKind kind, Klass* accessor, Klass* klass, NameAndType member) {
  if (klass->is_primitive() || member.name->view() == "<clinit>") {
    throw_new(errors::no_such_method, "method resolution failed");
  }
  return resolve_method({accessor, klass, member.name, member.descriptor}, invoke_kind(kind));
}

HandleKind kind_of_member_name(const Object* member_name) {
  const int32_t flags = flags_field.get(member_name);
  return static_cast<HandleKind>(flags >> member_flags::kind_shift & member_flags::kind_mask);
}

Field* field_of_member_name(const Object* member_name) {
  auto* field = widen_pointer<Field>(jdk::member_name_target.get(member_name));
  if (field == nullptr || (flags_field.get(member_name) & member_flags::is_field) == 0) {
    throw_new(errors::internal, "a resolved field is required");
  }
  return field;
}

}  // namespace cortado
