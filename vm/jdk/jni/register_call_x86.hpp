// A short cut past libffi, which works out on every call where each argument goes.
//
// On x86-64 the first six integers and pointers travel in registers, and a function ignores the
// ones that it does not declare. So one C call fits every such signature, as most natives' are.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/oops/basic_type.hpp"

namespace cortado::jni {

inline constexpr size_t argument_registers = 6;

inline bool uses_integer_register(BasicType type) {
  return type != BasicType::Float && type != BasicType::Double;
}

// `words` has one for each register, used or not.
inline uint64_t call_in_registers(void* function, const Slot* words) {
  using Function = uint64_t (*)(Slot, Slot, Slot, Slot, Slot, Slot);
  return reinterpret_cast<Function>(function)(words[0], words[1], words[2], words[3], words[4],
                                              words[5]);
}

}  // namespace cortado::jni
