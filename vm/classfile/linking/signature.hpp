// The classes that a descriptor names, as one class sees them (JVMS 5.4.3.5). The caller is in the
// VM. Loading them may collect, and throws a LinkageError for one that is missing or out of reach.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vm/oops/klass.hpp"

namespace cortado {

struct Signature {
  std::vector<Klass*> parameters;
  Klass* result = nullptr;

  std::string descriptor() const;
};

Klass* load_accessible_type(Klass* accessor, std::string_view field_descriptor);
Signature load_signature(Klass* accessor, std::string_view method_descriptor);

}  // namespace cortado
