#include "vm/oops/object.hpp"

namespace cortado {

Slot Object::get(size_t offset, BasicType type) const {
  if (type == BasicType::Reference) return to_slot(get<Object*>(offset));
  return with_primitive_type(type, [&]<typename T>(T) { return to_slot(get<T>(offset)); });
}

void Object::set(size_t offset, BasicType type, Slot value) {
  if (type == BasicType::Reference) return set<Object*>(offset, from_slot<Object*>(value));
  with_primitive_type(type, [&]<typename T>(T) { set<T>(offset, from_slot<T>(value)); });
}

}  // namespace cortado
