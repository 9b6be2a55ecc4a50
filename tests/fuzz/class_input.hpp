#pragma once

#include <memory>

#include "tests/vm/classfile/made_up_classes.hpp"

namespace cortado {

// Metadata is never freed singly, so now and then the whole VM is replaced.
inline MadeUpClasses& current_classes() {
  constexpr int uses_per_vm = 200;
  static std::unique_ptr<MadeUpClasses> classes;
  static int uses = 0;
  if (uses++ % uses_per_vm == 0) {
    classes.reset();
    classes = std::make_unique<MadeUpClasses>();
  }
  return *classes;
}

// Null if the format checks refuse it.
inline Klass* parse_input(MadeUpClasses& classes, std::string_view input) {
  try {
    return &classes.parse({reinterpret_cast<const uint8_t*>(input.data()), input.size()});
  } catch (const MalformedClass&) {
    return nullptr;
  }
}

}  // namespace cortado
