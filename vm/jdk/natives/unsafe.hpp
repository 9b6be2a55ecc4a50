// jdk.internal.misc.Unsafe names a place in memory by an object and an offset:
//
//   (object, offset)   a field or an array element; a static field's object is the class's mirror
//   (null, address)    memory outside the heap
//
// Null is address 0, so one addition serves both. Nothing is checked.
#pragma once

#include <cstdint>
#include <string_view>

namespace cortado {

struct Object;

inline constexpr std::string_view unsafe_class = "jdk/internal/misc/Unsafe";

// Valid until the next collection.
template <typename T>
T* unsafe_address(const Object* base, int64_t offset) {
  return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(base) + offset);
}

}  // namespace cortado
