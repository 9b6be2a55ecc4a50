// Checks the heap that a collection has left.
//
// It walks the old graph and the new one side by side, from the same roots. Each reference pairs a
// node with an address. The collection was right if that pairing is one to one, each object equals
// its image apart from references, and no other object is left.
//
//   snapshot   root --> #1 --> #2 <-- #3
//                        :      :      :
//   heap       root --> 0x80 -> 0xa0 <- 0x90
#pragma once

#include "services/referee/snapshot.hpp"

namespace cortado::referee {

// At a safepoint. Sets each survivor's `after`, or ends the run.
void check_result(Snapshot& snapshot, const Collection& collection);

}  // namespace cortado::referee
