// Arrays of references, as the VM hands them to the class library. The caller is in the VM.
#pragma once

#include <span>

#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/known_members.hpp"

namespace cortado {

// An array with `make(item)` for each of `items`. `make` may collect.
template <typename Items, typename Make>
Array* new_array_from(const JdkClass& element, const Items& items, Make&& make) {
  const ArrayHandle array = new_array_of(element.get(), static_cast<int32_t>(std::size(items)));
  size_t index = 0;
  for (const auto& item : items) array.put(index++, make(item));
  return array.get();
}

// A Class[].
inline Array* new_mirror_array(std::span<Klass* const> classes) {
  return new_array_from(jdk::klass, classes, [](const Klass* klass) { return klass->mirror(); });
}

}  // namespace cortado
