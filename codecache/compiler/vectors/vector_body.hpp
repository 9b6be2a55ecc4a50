// From the nodes of one round of a loop to the same computation in lanes (x86/vector_code.hpp).
//
// Most nodes simply become their vector instruction. Three things need more:
//
// - A branch. Lanes cannot go different ways, so both sides are computed, and each Phi selects.
// - Narrow types. Java computes `(byte) (a[i] + b[i])` in ints, but only the low 8 bits are used,
//   and four times as many of those fit in a register. So ints get lanes as narrow as the elements,
//   unless some operation looks at bits that such a lane has lost.
// - A *reduction*, such as `sum += a[i]`. Each lane keeps a sum of its own, and these are added in
//   the end. That changes the order, which would change a floating-point sum.
#pragma once

#include "codecache/compiler/vectors/vector_accesses.hpp"
#include "codecache/compiler/x86/vector_code.hpp"

namespace cortado::ir {

struct Reduction {
  Node* phi;
  Lanes* accumulator = nullptr;
  std::optional<Kind> kind;  // what combines two partial results
  int result_slot = 0;
};

struct VectorBody {
  // Its inputs are nodes of the loop, or made of those. They mean their values in the first lane.
  VectorCode* code;
  Vector<Reduction> reductions;
};

// If the indexes go down, a later lane is for an earlier round. Throws NotVectorized.
VectorBody translate_to_lanes(const Loop& loop, const LoopAccesses& accesses, Builder& scalars,
                              int width);

}  // namespace cortado::ir
