// -XX:+TraceBytecodes: a line for each bytecode, with the operand stack as the bytecode finds it.
//
//   [main] Sum.add @2    iadd    [1, 2]
#pragma once

#include "interpreter/frame_layout.hpp"

namespace cortado {

bool is_traced(const Method& method);
void trace_bytecode(const Registers& r);

}  // namespace cortado
