// Who may use what (JVMS 5.4.4). The caller is in the VM.
#pragma once

#include <string>

#include "vm/oops/klass.hpp"

namespace cortado {

// The same package name under the same loader.
inline bool in_same_runtime_package(const Klass* a, const Klass* b) {
  return a->package == b->package;
}

// Whether a method of `subclass` with the same name and descriptor would override `inherited`.
inline bool is_overridable_from(const Method& inherited, const Klass* subclass) {
  if (inherited.access.has(AccessFlags::Private | AccessFlags::Static)) return false;
  return inherited.access.has(AccessFlags::Public | AccessFlags::Protected) ||
         in_same_runtime_package(inherited.holder, subclass);
}

bool can_access_class(const Klass* accessor, const Klass* target);
// Throws IllegalAccessError.
void check_class_access(const Klass* accessor, const Klass* target);

// `named` is the class that the reference names. May load the nest hosts.
bool can_access_member(Klass* accessor, const Klass* named, const Member& member);

// May load the host. A class whose claim does not hold up is its own host.
Klass* nest_host_of(Klass* klass);

// Whether an attribute that lists classes, such as NestMembers, names `listed`.
bool attribute_lists_class(const Klass* klass, std::string_view attribute, const Klass* listed);

// "A is in module m of loader 'app'", or both classes' places, as HotSpot's messages end.
std::string describe_location(const Klass* klass, bool with_parent_loader = false);
std::string describe_locations(const Klass* first, const Klass* second);
// Whether the class is part of the JDK rather than of the program.
bool is_jdk_class(const Klass* klass);

// "class", "abstract class" or "interface".
std::string_view class_kind_name(const Klass* klass);

}  // namespace cortado
