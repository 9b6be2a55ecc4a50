// The rules that a graph obeys between two passes, and a check of them (-XX:+VerifyIR).
//
// A pass that breaks one seldom crashes. The damage shows much later, as a register that holds the
// wrong value in one run of a thousand. So the verifier looks right after each pass:
//
//   blocks   each ends in one jump, with as many successors as that needs; both ends know an edge
//   nodes    each is in one block, and knows which; a Phi has one input for each predecessor
//   uses     a value is computed on every path to each of its uses, those in states included
//   types    the inputs of arithmetic, of a test and of a Phi agree
//   states   a node that can stop or fail has one
#pragma once

#include <optional>
#include <string>

#include "codecache/compiler/ir/ir.hpp"

namespace cortado::ir {

// The first rule that is broken: what is wrong and, on a second line, the likely mistake.
std::optional<std::string> find_fault(const Graph& graph);

}  // namespace cortado::ir
