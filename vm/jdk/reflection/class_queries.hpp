// What java.lang.Class asks about a type, answered from the attributes of its class file.
//
// To the JVM, a nested class is an ordinary class with a `$` in its name, and is either public or
// not. What the source said (private, static, declared inside Outer) survives only in the
// InnerClasses attribute, which nothing but reflection reads.
//
// The caller is in the VM. Functions that return classes may load them, and so collect and throw.
#pragma once

#include <optional>
#include <vector>

#include "vm/oops/object.hpp"

namespace cortado {

// The interned string that Class.getName returns. May collect.
Object* class_name_string(const Klass* klass);

// As the source declared them. For an array, the visibility is that of its elements.
int32_t source_modifiers(const Klass* klass);
// A nested class's name in the source. Null for a top-level or an anonymous class.
const Symbol* source_name(const Klass* klass);

// The class of which this one is a member, or null. A local class is not a member.
Klass* declaring_class(Klass* klass);
std::vector<Klass*> member_classes(Klass* klass);

// These two leave out a class that is listed but cannot be loaded.
// The host comes first.
std::vector<Klass*> nest_members(Klass* klass);
// Nothing if the class is not sealed.
std::optional<std::vector<Klass*>> permitted_subclasses(Klass* klass);

}  // namespace cortado
