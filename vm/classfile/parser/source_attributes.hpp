// The attributes that say what the source looked like (JVMS 4.7). Most are never needed, so
// they stay in the class file until reflection or an access check asks.
//
// An int here is an index into the class's constant pool, and its entry is of the kind that the
// comment names: either the format checks have seen to that, or the function does. Nothing here
// loads a class or touches a Java object.
#pragma once

#include <optional>
#include <vector>

#include "vm/oops/klass.hpp"

namespace cortado {

struct InnerClass {
  int inner;  // Class
  int outer;  // Class; 0 for a local or an anonymous class
  int name;   // Utf8; 0 for an anonymous class
  uint16_t modifiers;
};

struct EnclosingMethod {
  int holder;  // Class
  int method;  // NameAndType; 0 for a class in an initializer
};

struct MethodParameter {
  int name;  // Utf8; 0 if it has none
  uint16_t modifiers;
};

std::vector<InnerClass> inner_classes(const Klass& klass);
// The Class entries of Exceptions, NestMembers or PermittedSubclasses.
std::vector<int> listed_classes(std::optional<Bytes> attribute);

// Each of these gives nothing if the attribute is missing.
std::optional<EnclosingMethod> enclosing_method(const Klass& klass);
std::optional<std::vector<Member>> record_components(Klass& klass);
// Utf8.
std::optional<int> generic_signature(const ConstantPool& pool, const Attributes& attributes);
// Throws MalformedClass for a name that is no text, which must not keep the class from loading.
std::optional<std::vector<MethodParameter>> method_parameters(const Method& method);

}  // namespace cortado
