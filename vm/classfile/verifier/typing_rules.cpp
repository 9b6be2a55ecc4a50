#include "vm/classfile/verifier/typing_rules.hpp"

#include <algorithm>
#include <utility>

#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/parser/code_checks.hpp"
#include "vm/oops/descriptor.hpp"

namespace cortado {
namespace {

using Type = VerificationType;

std::string_view name_of(const Bytecode& bytecode) { return info(bytecode.spelling).name; }

void replace_everywhere(TypedFrame& frame, Type old_type, Type new_type) {
  std::ranges::replace(frame.locals, old_type, new_type);
  std::ranges::replace(frame.stack, old_type, new_type);
}

// For a method this looks at no interface, whose methods are never protected.
const Member* find_inherited(const Klass* klass, NameAndType member, bool is_field) {
  if (is_field) return lookup_field(const_cast<Klass*>(klass), member.name, member.descriptor);
  for (; klass != nullptr; klass = klass->super) {
    if (const Method* method = klass->declared_method(member.name, member.descriptor))
      return method;
  }
  return nullptr;
}

}  // namespace

Type TypingRules::execute(const Bytecode& bytecode, const StackEffect& effect,
                          std::span<const Type> operands, Frame& frame) {
  size_t slot = 0;
  for (const Operand& needed : effect.operands) {
    if (slot == 0 && bytecode.has_receiver()) {
      check_receiver(bytecode, needed, operands[0]);
    } else if (needed.kind == SlotKind::Reference) {
      check_operand(bytecode, needed, operands[slot]);
    }
    slot += needed.slots();
  }
  switch (bytecode.opcode) {
    case Opcode::invokespecial:
      if (calls_constructor(bytecode)) construct(bytecode, operands[0], frame);
      break;
    case Opcode::new_:
      // One from an earlier round of a loop would count as initialized along with this one.
      replace_everywhere(frame, Type::uninitialized(bytecode.bci), {});
      break;
    case Opcode::return_:
      if (!frame.is_this_uninitialized) break;
      reject(bytecode.bci, "the constructor returns before it has called super() or this()");
    case Opcode::jsr:
    case Opcode::ret: cross_subroutine_edge(bytecode, frame); break;
    default: break;
  }
  return result_of(bytecode, effect.result, operands);
}

void TypingRules::check_operand(const Bytecode& bytecode, const Operand& needed, Type found) const {
  const std::string_view wanted = needed.class_name;
  if (found.is_uninitialized()) {
    // Comparing and locking need no class. The rules for old class files allow only a null test.
    const bool tests_null = bytecode.is_between(Opcode::ifnull, Opcode::ifnonnull);
    if (tests_null || (wanted.empty() && mode_ == VerificationMode::StackMap)) return;
    reject(bytecode.bci, "{} uses an object before its constructor, <init>, has been called",
           name_of(bytecode));
  }
  if (wanted.empty() || found == Type::null()) return;
  if (wanted == any_array_name ? found.name().starts_with('[')
                               : hierarchy_.is_assignable(found.name(), wanted)) {
    return;
  }
  const bool takes_booleans =
      bytecode.opcode == Opcode::baload || bytecode.opcode == Opcode::bastore;
  if (takes_booleans && found.name() == "[Z") return;
  reject(bytecode.bci, "{} needs {} on the stack, but finds {}", name_of(bytecode),
         cortado::describe(needed), found.to_string());
}

void TypingRules::check_receiver(const Bytecode& bytecode, const Operand& needed,
                                 Type receiver) const {
  if (calls_constructor(bytecode)) return;
  if (bytecode.opcode == Opcode::invokespecial) return check_special_call(bytecode, receiver);
  // An inner class stores its outer object before it calls super().
  if (bytecode.opcode == Opcode::putfield && receiver == Type::uninitialized_this() &&
      named_class(bytecode) == klass_.name) {
    const NameAndType field = klass_.pool.name_and_type(bytecode.index);
    if (klass_.declared_field(field.name, field.descriptor) != nullptr) return;
  }
  check_operand(bytecode, needed, receiver);
  if (bytecode.opcode != Opcode::invokeinterface) check_protected_access(bytecode, receiver);
}

// invokespecial skips overriding methods, which a class may do only to its own objects.
void TypingRules::check_special_call(const Bytecode& bytecode, Type receiver) const {
  const Symbol* named = named_class(bytecode);
  const bool names_interface = klass_.pool.tag(bytecode.index) == ConstantTag::InterfaceMethodref;
  const bool is_supertype = names_interface
                                ? std::ranges::count(klass_.interfaces, named, &Klass::name) > 0
                                : hierarchy_.superclass_named(named) != nullptr;
  if (named != klass_.name && !is_supertype) {
    reject(
        bytecode.bci,
        "invokespecial can call only this class, a superclass or a direct superinterface, not {}",
        with_dots(named->view()));
  }
  check_operand(bytecode, {SlotKind::Reference, klass_.name->view()}, receiver);
}

// Across packages, `protected` lets a class at its own objects' members, not at its siblings'.
void TypingRules::check_protected_access(const Bytecode& bytecode, Type receiver) const {
  if (!receiver.is_named() || receiver.name() == klass_.name->view()) return;
  const Klass* ancestor = hierarchy_.superclass_named(named_class(bytecode));
  if (ancestor == nullptr) return;
  const Member* member = find_inherited(ancestor, klass_.pool.name_and_type(bytecode.index),
                                        bytecode.is_field_access());
  if (member == nullptr || !member->access.is_protected() ||
      in_same_runtime_package(member->holder, &klass_)) {
    return;
  }
  if (receiver.name().starts_with('[') && member->name->view() == "clone") return;
  const bool is_plain_object = receiver.name() == object_class_name;
  if (!is_plain_object && hierarchy_.is_assignable(receiver.name(), klass_.name->view())) return;
  reject(bytecode.bci, "{}.{} is protected, so {} can use it only on its own objects, not on {}",
         member->holder->external_name(), member->name->view(), klass_.external_name(),
         receiver.to_string());
}

void TypingRules::construct(const Bytecode& bytecode, Type object, Frame& frame) const {
  const Symbol* named = named_class(bytecode);
  if (!object.is_uninitialized()) {
    reject(bytecode.bci, "<init> needs an uninitialized object, but finds {}", object.to_string());
  }
  if (object == Type::uninitialized_this()) {
    if (named != klass_.name && (klass_.super == nullptr || named != klass_.super->name)) {
      reject(bytecode.bci,
             "a constructor must call one of its own class or its superclass, not of {}",
             with_dots(named->view()));
    }
    frame.is_this_uninitialized = false;
    return replace_everywhere(frame, object, Type::named(klass_.name));
  }
  const Symbol* made = class_name_at(klass_, Bytecode(method_.code, object.origin).index);
  if (made != named) {
    reject(bytecode.bci, "the object is a new {}, but the constructor is one of {}",
           with_dots(made->view()), with_dots(named->view()));
  }
  check_protected_access(bytecode, Type::named(made));
  replace_everywhere(frame, object, Type::named(made));
}

void TypingRules::cross_subroutine_edge(const Bytecode& bytecode, Frame& frame) {
  if (mode_ == VerificationMode::StackMap) {
    reject(bytecode.bci, "{} is allowed only in class files up to version 50", name_of(bytecode));
  }
  if (bytecode.opcode == Opcode::ret) {
    const int address = frame.locals[bytecode.index].origin;
    const int exit = subroutine_exits_.try_emplace(address, bytecode.bci).first->second;
    if (exit != bytecode.bci) reject(bytecode.bci, "the subroutine already has a ret, at {}", exit);
  }
  const auto is_new = [](Type type) { return type.form == Type::Form::UninitializedNew; };
  std::ranges::replace_if(frame.locals, is_new, Type{});
  std::ranges::replace_if(frame.stack, is_new, Type{});
}

Type TypingRules::result_of(const Bytecode& bytecode, const Operand& result,
                            std::span<const Type> operands) const {
  switch (bytecode.opcode) {
    case Opcode::aconst_null: return Type::null();
    case Opcode::new_: return Type::uninitialized(bytecode.bci);
    case Opcode::checkcast:
    case Opcode::multianewarray: return Type::named(class_name_at(klass_, bytecode.index));
    case Opcode::newarray:
      return Type::named(intern(format("[{}", info(BasicType(bytecode.value)).letter)));
    case Opcode::anewarray:
      return Type::named(array_name_of(class_name_at(klass_, bytecode.index)->view()));
    case Opcode::aaload:
      if (operands[0] == Type::null()) return Type::null();
      return Type::of(Operand::of(operands[0].name().substr(1)));
    default: return Type::of(result);
  }
}

Type TypingRules::caught(const ExceptionHandler& handler) const {
  return Type::named(handler.catch_type == 0 ? intern(throwable_class_name)
                                             : class_name_at(klass_, handler.catch_type));
}

bool TypingRules::merge(int from, int target, const Frame& frame, Frame& known) const {
  bool changed = frame.is_this_uninitialized && !known.is_this_uninitialized;
  known.is_this_uninitialized |= frame.is_this_uninitialized;
  for (size_t i = 0; i < known.stack.size(); i++) {
    const Type merged = hierarchy_.merge(known.stack[i], frame.stack[i]);
    if (merged.kind == SlotKind::Unusable && known.stack[i] != frame.stack[i]) {
      reject(from, "one path reaches {} with {} on the stack, and another with {}", target,
             known.stack[i].to_string(), frame.stack[i].to_string());
    }
    changed |= std::exchange(known.stack[i], merged) != merged;
  }
  for (size_t i = 0; i < known.locals.size(); i++) {
    if (known.locals[i] == frame.locals[i]) continue;
    const Type merged = hierarchy_.merge(known.locals[i], frame.locals[i]);
    changed |= std::exchange(known.locals[i], merged) != merged;
  }
  return changed;
}

void TypingRules::check_fit(int from, int target, const Frame& frame, const Frame& declared) const {
  const auto check_slots = [&](const std::vector<Type>& found, const std::vector<Type>& wanted,
                               std::string_view place) {
    for (size_t i = 0; i < found.size(); i++) {
      if (found[i] == wanted[i] || hierarchy_.is_assignable(found[i], wanted[i])) continue;
      reject(from, "the StackMapTable says that {} {} holds {} at {}, but this path brings {}",
             place, i, wanted[i].to_string(), target, found[i].to_string());
    }
  };
  check_slots(frame.locals, declared.locals, "local");
  check_slots(frame.stack, declared.stack, "stack slot");
  if (frame.is_this_uninitialized && !declared.is_this_uninitialized) {
    reject(from, "the StackMapTable says that `this` is initialized at {}, but it is not yet",
           target);
  }
}

bool TypingRules::calls_constructor(const Bytecode& bytecode) const {
  return bytecode.opcode == Opcode::invokespecial &&
         member_name(klass_.pool, bytecode.index) == "<init>";
}

const Symbol* TypingRules::named_class(const Bytecode& bytecode) const {
  return class_name_at(klass_, klass_.pool.first_link(bytecode.index));
}

}  // namespace cortado
