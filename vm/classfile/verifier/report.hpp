// The text of a VerifyError. It has to teach, since its reader is often writing a compiler:
//
//   In int Sums.add(int, float), at bytecode 2: iadd needs int on the stack, but finds float.
//            0: iload_0
//            1: fload_1
//     -->    2: iadd
//            3: ireturn
//     expected  stack [..., int, int]
//     found     stack [int, float]  locals [0: int, 1: float]
#pragma once

#include <string>

#include "vm/classfile/bytecode/data_flow.hpp"
#include "vm/classfile/verifier/verification_type.hpp"

namespace cortado {

std::string explain(const Method& method, const InvalidBytecode& failure);
std::string explain(const Method& method, const FlowFailure<TypedFrame>& failure);

}  // namespace cortado
