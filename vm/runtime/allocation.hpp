// Making objects. The caller is in the VM; each function may collect, and may throw
// OutOfMemoryError. None runs a constructor or initializes a class.
#pragma once

#include <span>

#include "vm/oops/metaspace.hpp"
#include "vm/runtime/roots/handles.hpp"

namespace cortado {

// Turns zeroed memory into an object.
inline Object* install_header(std::byte* memory, const Klass* klass) {
  auto* object = reinterpret_cast<Object*>(memory);
  object->narrow_klass = narrow_pointer(klass);
  return object;
}

inline Array* install_array_header(std::byte* memory, const Klass* klass, int32_t length) {
  Object* object = install_header(memory, klass);
  *object->address_of<int32_t>(object_offsets::array_length) = length;
  return object->as_array();
}

// Zeroed memory from the thread's TLAB or, failing that, from the heap.
std::byte* allocate_in_heap(size_t size);

Object* new_instance(Klass* klass);
// Throws InstantiationException (as reflection does) or InstantiationError (as `new` does) unless
// the class can have instances.
void check_instantiable(const Klass* klass, bool as_error);

// These also throw NegativeArraySizeException.
Array* new_array(Klass* array_klass, int32_t length);
Array* new_array_of(Klass* element, int32_t length);
Array* new_array_of(BasicType primitive, int32_t length);
Array* new_multi_array(Klass* array_klass, std::span<const int32_t> lengths);

Array* new_byte_array(Bytes content);

// Object.clone, with its check for Cloneable.
Object* clone_object(const Handle& original);

// These two neither collect nor throw. They give null unless the TLAB has room and all is plain.
Array* try_new_array(Klass* array_klass, int32_t length);
Object* try_clone(const Object* original);

// Has the class library call finalize once the object is unreachable.
void register_finalizer(const Handle& object);

}  // namespace cortado
