// A short cut past libffi, which works out on every call where each argument goes.
//
// On x86-64 the first six integers and pointers travel in one set of registers, and the first eight
// floats and doubles in another. A function ignores the ones that it does not declare. So one C
// call fits every such signature, as most natives' are.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "vm/oops/basic_type.hpp"

namespace cortado::jni {

inline constexpr size_t integer_registers = 6;
inline constexpr size_t argument_registers = integer_registers + 8;

inline bool uses_integer_register(BasicType type) {
  return type != BasicType::Float && type != BasicType::Double;
}

// `words` has one for each register, used or not, the integers first.
inline uint64_t call_in_registers(void* function, const Slot* words, BasicType result_type) {
  struct Result {  // comes back in the two registers that a result can be in
    uint64_t integer;
    double floating;
  };
  using Function = Result (*)(Slot, Slot, Slot, Slot, Slot, Slot, double, double, double, double,
                              double, double, double, double);
  const auto real = [&](size_t i) { return std::bit_cast<double>(words[integer_registers + i]); };
  const Result result = reinterpret_cast<Function>(function)(
      words[0], words[1], words[2], words[3], words[4], words[5], real(0), real(1), real(2),
      real(3), real(4), real(5), real(6), real(7));
  return uses_integer_register(result_type) ? result.integer
                                            : std::bit_cast<uint64_t>(result.floating);
}

}  // namespace cortado::jni
