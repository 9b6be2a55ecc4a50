#include "vm/classfile/verifier/hierarchy.hpp"

namespace cortado {
namespace {

bool is_array(std::string_view name) { return name.starts_with('['); }

// Empty for an array of primitives.
std::string_view element_name(std::string_view array) {
  return Operand::of(array.substr(1)).class_name;
}

bool are_arrays_of_references(std::string_view a, std::string_view b) {
  return is_array(a) && is_array(b) && !element_name(a).empty() && !element_name(b).empty();
}

bool is_interface_of_arrays(std::string_view name) {
  return name == "java/lang/Cloneable" || name == "java/io/Serializable";
}

bool is_subclass(const Klass* klass, const Klass* ancestor) {
  while (klass != nullptr && klass != ancestor) klass = klass->super;
  return klass != nullptr;
}

}  // namespace

const Klass* Hierarchy::load(std::string_view name) const {
  return name == current_.name->view() ? &current_ : source_(VerificationNames::intern(name));
}

bool Hierarchy::is_assignable(std::string_view from, std::string_view to) const {
  if (from == to || to == object_class_name) return true;
  if (are_arrays_of_references(from, to))
    return is_assignable(element_name(from), element_name(to));
  if (is_array(to)) return false;
  if (is_array(from)) return is_interface_of_arrays(to);
  const Klass* target = load(to);
  return target->is_interface() || is_subclass(load(from), target);
}

bool Hierarchy::is_assignable(VerificationType from, VerificationType to) const {
  if (from == to || to.kind == SlotKind::Unusable) return true;
  if (!to.is_named()) return false;
  return from == VerificationType::null() ||
         (from.is_named() && is_assignable(from.name(), to.name()));
}

VerificationType Hierarchy::merge(VerificationType a, VerificationType b) const {
  if (a == b) return a;
  if (a.is_named() && b == VerificationType::null()) return a;
  if (b.is_named() && a == VerificationType::null()) return b;
  if (!a.is_named() || !b.is_named()) return {};
  return VerificationType::named(common_supertype(a.name(), b.name()));
}

std::string Hierarchy::common_supertype(std::string_view a, std::string_view b) const {
  if (a == b) return std::string(a);
  if (are_arrays_of_references(a, b)) {
    return array_name_of(common_supertype(element_name(a), element_name(b)));
  }
  if (is_array(a) && is_interface_of_arrays(b)) return std::string(b);
  if (is_array(b) && is_interface_of_arrays(a)) return std::string(a);
  if (is_array(a) || is_array(b) || a == object_class_name || b == object_class_name) {
    return std::string(object_class_name);
  }
  const Klass* common = load(a);
  const Klass* other = load(b);
  // Types are names, so a superclass counts only if its name means that class here too.
  while (common->super != nullptr &&
         !(is_subclass(other, common) && load(common->name->view()) == common)) {
    common = common->super;
  }
  return std::string(common->name->view());
}

const Klass* Hierarchy::superclass_named(const Symbol* name) const {
  const Klass* ancestor = current_.super;
  while (ancestor != nullptr && ancestor->name != name) ancestor = ancestor->super;
  return ancestor;
}

}  // namespace cortado
