// Between primitives and their wrapper objects. The caller is in the VM.
#pragma once

#include <optional>

#include "vm/oops/object.hpp"

namespace cortado {

// A new wrapper, never a cached one. A reference is returned as it is, and Void gives null.
Object* box(BasicType type, Slot value);

struct Unboxed {
  BasicType type;
  Slot value;
};

// Nothing for null, or for an object that is no wrapper. Never collects.
std::optional<Unboxed> unbox(const Object* object);

}  // namespace cortado
