// Finding members by name, and choosing among methods that override one another.
#include "vm/classfile/linking/resolution.hpp"

#include <algorithm>
#include <vector>

#include "vm/classfile/bytecode/stack_effect.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

bool is_instance_method(const Method* method) { return method != nullptr && !method->is_static(); }

bool is_inheritable(const Method* method) {
  return is_instance_method(method) && !method->access.is_private();
}

// The interface methods of this name that no subinterface redeclares.
std::vector<Method*> maximally_specific(const Klass* klass, const Symbol* name,
                                        const Symbol* descriptor) {
  std::vector<Method*> declared;
  for (const ItableEntry& entry : klass->itable) {
    Method* method = entry.interface->declared_method(name, descriptor);
    if (is_inheritable(method)) declared.push_back(method);
  }
  std::vector<Method*> result;
  for (Method* method : declared) {
    const auto redeclares = [&](const Method* other) {
      return other != method && other->holder->is_subtype_of(method->holder);
    };
    if (std::ranges::none_of(declared, redeclares)) result.push_back(method);
  }
  return result;
}

bool has_body(const Method* method) { return !method->access.is_abstract(); }

Method* lookup_polymorphic(const Klass* klass, const Symbol* name) {
  for (Method& method : klass->methods) {
    if (method.name == name && is_signature_polymorphic(&method)) return &method;
  }
  return nullptr;
}

std::string_view visibility_word(const Member& member) {
  if (member.access.is_private()) return "private ";
  return member.access.is_protected() ? "protected " : "";
}

std::string with_modifier(const Method* method, std::string_view declaration) {
  return format("'{}{}'", has_body(method) ? "" : "abstract ", declaration);
}

[[noreturn]] void throw_missing_implementation(const Klass* receiver, const Method* resolved,
                                               const Method* selected) {
  const std::string_view descriptor = resolved->descriptor->view();
  const std::string declaration = format("{} {}({})", source_type(result_descriptor(descriptor)),
                                         resolved->name->view(), source_parameters(descriptor));
  std::string message = format(
      "Receiver class {} does not define or inherit an implementation of the resolved method {} of "
      "{} {}.",
      receiver->external_name(), with_modifier(resolved, declaration),
      class_kind_name(resolved->holder), resolved->holder->external_name());
  if (selected != nullptr && selected != resolved) {
    message += format(" Selected method is {}.", with_modifier(selected, selected->declaration()));
  }
  throw_new(errors::abstract_method, message);
}

std::vector<Method*> inherited_defaults(const Klass* klass, const Method* resolved) {
  std::vector<Method*> defaults = maximally_specific(klass, resolved->name, resolved->descriptor);
  std::erase_if(defaults, [](const Method* method) { return !has_body(method); });
  return defaults;
}

// The one default method that `klass` inherits, or null if it inherits none.
Method* select_default(const Klass* klass, const Method* resolved) {
  const std::vector<Method*> defaults = inherited_defaults(klass, resolved);
  if (defaults.size() <= 1) return defaults.empty() ? nullptr : defaults[0];
  std::string message = "Conflicting default methods:";
  for (const Method* method : defaults) {
    message += format(" {}.{}", method->holder->name->view(), method->name->view());
  }
  throw_new(errors::incompatible_change, message);
}

// The first method that `is_candidate`, from `klass` upwards, or null.
Method* select_upwards(const Klass* klass, const Method* resolved,
                       bool (*is_candidate)(const Method*)) {
  for (const Klass* ancestor = klass; ancestor != nullptr; ancestor = ancestor->super) {
    Method* method = ancestor->declared_method(resolved->name, resolved->descriptor);
    if (is_candidate(method)) return method;
  }
  return nullptr;
}

// What makes a call decides how it fails. That takes a stack walk, so it is asked only then.
enum class Caller : uint8_t { InvokeVirtual, InvokeInterface, Vm };
using FindCaller = Caller (*)();

// An itable holds only public methods, so that invokeinterface need not check what it finds there.
Method* select_for_interface(const Klass* receiver, const Method* resolved, FindCaller caller) {
  const ItableEntry* entry = receiver->itable_entry(resolved->holder);
  if (entry == nullptr) throw_not_implemented_by(receiver, resolved->holder);
  Method* selected = select_upwards(receiver, resolved, is_inheritable);
  if (selected == nullptr) {
    // For a conflict the JVMS names IncompatibleClassChangeError. Here java throws its subclass
    // AbstractMethodError.
    if (inherited_defaults(receiver, resolved).size() > 1 && caller() == Caller::InvokeInterface)
      return nullptr;
    selected = select_default(receiver, resolved);
  }
  if (selected == nullptr || selected->access.is_public())
    return entry->methods[resolved->vtable_index] = selected;
  if (caller() == Caller::InvokeVirtual) return selected;
  throw_new(errors::illegal_access, "'{}'",
            method_declaration(receiver, selected->name, selected->descriptor));
}

Method* select_by_receiver(const Klass* receiver, Method* resolved, FindCaller caller) {
  Method* selected = select_method_quickly(receiver, resolved);
  if (selected == nullptr) selected = select_for_interface(receiver, resolved, caller);
  if (selected == nullptr || !has_body(selected))
    throw_missing_implementation(receiver, resolved, selected);
  return selected;
}

// A method handle's invokevirtual is a call of linkToVirtual, which has no frame once compiled.
bool is_virtual_call(const JavaFrame& frame) {
  const Method& method = *frame.method;
  if (method.linker != Linker::None) return method.linker == Linker::ToVirtual;
  const Bytecode call(method.code, frame.bci);
  if (call.opcode != Opcode::invokestatic) return call.opcode == Opcode::invokevirtual;
  return member_name(method.holder->pool, call.index) == "linkToVirtual";
}

Caller running_caller() {
  bool is_virtual = false;
  vm().engine->walk_stack(JavaThread::current(), [&](const JavaFrame& newest) {
    is_virtual = is_virtual_call(newest);
    return false;
  });
  return is_virtual ? Caller::InvokeVirtual : Caller::InvokeInterface;
}

// For super.m(), the search starts above the caller, even if the reference names a higher class.
Method* select_special(const MemberReference& reference, Method* resolved) {
  const Klass* named = reference.klass;
  const Klass* accessor = reference.accessor;
  Method* selected = resolved;
  if (accessor != nullptr && accessor != named && !named->is_interface() &&
      accessor->is_subtype_of(named)) {
    selected = select_upwards(accessor->super, resolved, is_instance_method);
    if (selected == nullptr) selected = select_default(accessor->super, resolved);
  } else if (resolved->holder->is_interface() && resolved->holder != named) {
    selected = select_default(named, resolved);
  }
  if (selected == nullptr || !has_body(selected)) {
    throw_new(errors::abstract_method, "'{}'",
              method_declaration(named, reference.name, reference.descriptor));
  }
  return selected;
}

void check_class_kind(const Klass* klass, InvokeKind kind) {
  if (kind == InvokeKind::Virtual && klass->is_interface()) {
    throw_new(errors::incompatible_change, "Found interface {}, but class was expected",
              klass->external_name());
  }
  if (kind == InvokeKind::Interface && !klass->is_interface()) {
    throw_new(errors::incompatible_change, "Found class {}, but interface was expected",
              klass->external_name());
  }
}

void check_method_kind(const Method* method, InvokeKind kind) {
  if (method->is_static() == (kind == InvokeKind::Static)) return;
  std::string_view expectation = "Expected instance not static";
  if (kind == InvokeKind::Static) expectation = "Expected static";
  if (kind == InvokeKind::Virtual) expectation = "Expecting non-static";
  throw_new(errors::incompatible_change, "{} method '{}'", expectation, method->declaration());
}

void impose_constraints(const MemberReference& reference, const Member& member,
                        std::string_view action) {
  if (reference.accessor != nullptr)
    vm().classes->constraints.impose(reference.accessor, member, action);
}

}  // namespace

bool is_signature_polymorphic(const Method* method) {
  const std::string_view holder = method->holder->name->view();
  return method->access.is_native() && method->access.has(AccessFlags::Varargs) &&
         (holder == "java/lang/invoke/MethodHandle" || holder == "java/lang/invoke/VarHandle");
}

// Depth first, interfaces before the superclass. It enters only an interface that leads to the
// field, and so never has to turn back.
Field* lookup_field(Klass* klass, const Symbol* name, const Symbol* descriptor) {
  const auto declares = [&](const Klass* holder) {
    return holder->declared_field(name, descriptor) != nullptr;
  };
  const auto leads_to_it = [&](const Klass* interface) {
    return declares(interface) ||
           std::ranges::any_of(interface->itable, declares, &ItableEntry::interface);
  };
  while (klass != nullptr) {
    if (Field* field = klass->declared_field(name, descriptor)) return field;
    const auto way = std::ranges::find_if(klass->interfaces, leads_to_it);
    klass = way != klass->interfaces.end() ? *way : klass->super;
  }
  return nullptr;
}

Method* lookup_method(Klass* klass, const Symbol* name, const Symbol* descriptor) {
  if (Method* own = klass->declared_method(name, descriptor)) return own;
  if (name->view() == "<init>") return nullptr;
  if (Method* polymorphic = lookup_polymorphic(klass, name)) return polymorphic;
  for (const Klass* ancestor = klass->super; ancestor != nullptr; ancestor = ancestor->super) {
    Method* method = ancestor->declared_method(name, descriptor);
    // Of Object's methods, an interface has only the public ones.
    if (method != nullptr && (!klass->is_interface() || method->access.is_public())) return method;
    if (Method* polymorphic = lookup_polymorphic(ancestor, name)) return polymorphic;
  }
  const std::vector<Method*> inherited = maximally_specific(klass, name, descriptor);
  if (inherited.empty()) return nullptr;
  const auto with_body = std::ranges::find_if(inherited, has_body);
  return with_body != inherited.end() ? *with_body : inherited[0];
}

Field* resolve_field(const MemberReference& reference, bool is_static) {
  Field* field = lookup_field(reference.klass, reference.name, reference.descriptor);
  if (field == nullptr) throw_new(errors::no_such_field, reference.name->view());
  if (reference.accessor != nullptr &&
      !can_access_member(reference.accessor, reference.klass, *field)) {
    throw_new(errors::illegal_access, "class {} tried to access {}field {}.{} ({})",
              reference.accessor->external_name(), visibility_word(*field),
              field->holder->external_name(), field->name->view(),
              describe_locations(reference.accessor, field->holder));
  }
  if (field->is_static() != is_static) {
    throw_new(errors::incompatible_change, "Expected {}static field {}.{}", is_static ? "" : "non-",
              reference.klass->external_name(), field->name->view());
  }
  impose_constraints(reference, *field, "resolving field");
  return field;
}

Method* resolve_method(const MemberReference& reference, InvokeKind kind) {
  check_class_kind(reference.klass, kind);
  link_class(reference.klass);
  Method* method = lookup_method(reference.klass, reference.name, reference.descriptor);
  if (method == nullptr || method->is_class_initializer()) {
    throw_new(errors::no_such_method, "'{}'",
              method_declaration(reference.klass, reference.name, reference.descriptor));
  }
  if (reference.accessor != nullptr &&
      !can_access_member(reference.accessor, reference.klass, *method)) {
    throw_new(errors::illegal_access, "class {} tried to access {}{}method '{}' ({})",
              reference.accessor->external_name(), has_body(method) ? "" : "abstract ",
              visibility_word(*method), method->declaration(),
              describe_locations(reference.accessor, method->holder));
  }
  check_method_kind(method, kind);
  impose_constraints(reference, *method, "resolving method");
  if (kind != InvokeKind::Special || method->is_constructor()) return method;
  Method* selected = select_special(reference, method);
  if (selected != method) impose_constraints(reference, *selected, "resolving method");
  return selected;
}

Method* select_method(Klass* receiver, Method* resolved) {
  return select_by_receiver(receiver, resolved, [] { return Caller::Vm; });
}

Method* select_for_running_call(Klass* receiver, Method* resolved) {
  return select_by_receiver(receiver, resolved, running_caller);
}

void throw_not_implemented_by(const Klass* receiver, const Klass* interface) {
  throw_new(errors::incompatible_change, "Class {} does not implement the requested interface {}",
            receiver->external_name(), interface->external_name());
}

}  // namespace cortado
