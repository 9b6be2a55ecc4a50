// The verifier's questions about classes. They are the only reason that it ever loads one, and it
// asks as little as it can: equal names, and anything used as an Object, need no class at all.
//
// Any object passes for any interface. With several supertypes, two classes would have no single
// nearest common one, so that check is left to invokeinterface and to the stores into arrays.
#pragma once

#include <string_view>

#include "vm/base/function_ref.hpp"
#include "vm/classfile/verifier/verification_type.hpp"
#include "vm/oops/klass.hpp"

namespace cortado {

// Loads a class as the one being verified would, or throws.
using ClassSource = FunctionRef<Klass*(const Symbol* name)>;

class Hierarchy {
 public:
  Hierarchy(const Klass& current, ClassSource source) : current_(current), source_(source) {}

  // The names are those of classes, or the descriptors of arrays.
  bool is_assignable(std::string_view from, std::string_view to) const;
  bool is_assignable(VerificationType from, VerificationType to) const;
  // The most that is known of a slot which holds one or the other.
  VerificationType merge(VerificationType a, VerificationType b) const;

  // Null unless the current class has a superclass of this name.
  const Klass* superclass_named(const Symbol* name) const;

 private:
  const Klass* load(std::string_view name) const;
  std::string common_supertype(std::string_view a, std::string_view b) const;

  const Klass& current_;
  ClassSource source_;
};

}  // namespace cortado
