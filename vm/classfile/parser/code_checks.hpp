// What must hold for every instruction, whether or not control can reach it (JVMS 4.9.1): operands
// name the right kind of constant and an existing local, and branches land on an instruction.
// These checks need no types, so they come first, and the data flow relies on them.
#pragma once

#include <vector>

#include "vm/base/format.hpp"
#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/oops/members.hpp"

namespace cortado {

template <typename... Arguments>
[[noreturn]] void reject(int bci, fmt::format_string<Arguments...> pattern,
                         Arguments&&... arguments) {
  throw InvalidBytecode{bci, fmt::vformat(pattern, fmt::make_format_args(arguments...))};
}

// For each bci, whether an instruction starts there. The end of the code counts as one.
using InstructionStarts = std::vector<bool>;

// Throws InvalidBytecode.
InstructionStarts check_code_structure(const Method& method);

}  // namespace cortado
