// The helpful text of a NullPointerException (JEP 358).
//
// Throwing records only where. If someone asks for the message, the failed instruction says what
// could not be done, and the instructions that pushed its operand spell out what was null:
//
//   aload_1; getfield next; getfield value   Cannot read field "value" because "n.next" is null
#pragma once

#include <optional>
#include <string>

#include "vm/oops/members.hpp"

namespace cortado {

// Nothing if the exception cannot have come from this instruction itself.
std::optional<std::string> null_pointer_message(const Method& method, int bci);

}  // namespace cortado
