// The StackMapTable attribute (JVMS 4.7.4): the frames that a compiler declares for the places
// where paths meet. Each is written as its difference from the one before:
//
//   on entry         locals [String[]]
//   4: append int    locals [String[], int]
//   19: chop 1       locals [String[]]
//
// The verifier need not trust them. It checks that every path fits the frame that it reaches.
#pragma once

#include <map>
#include <vector>

#include "vm/classfile/parser/code_checks.hpp"
#include "vm/classfile/verifier/verification_type.hpp"

namespace cortado {

// One frame for each bci that has one. Throws InvalidBytecode, also if they would take more than
// `max_slots` in all.
std::map<int, std::vector<TypedFrame>> read_stack_map(const Method& method,
                                                      const InstructionStarts& starts,
                                                      size_t max_slots);

}  // namespace cortado
