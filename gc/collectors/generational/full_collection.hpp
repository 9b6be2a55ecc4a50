// A full collection finds every live object and slides them together, keeping their order.
//
//            old                       eden            from
//   before   [ a b . . c . d       ]   [ . e . . f ]   [ g . ]
//   after    [ a b c d e f g       ]   [           ]   [     ]
//
//   1  Mark live objects              in a bitmap (marking.hpp)
//   2  Compute new object addresses   by counting bits (compaction_bitmap.hpp)
//   3  Adjust pointers                in every root and every live object
//   4  Move objects                   each run of live ones with a single memmove
//
// It needs no free space, and no phase reads a dead object. What the old generation cannot take
// slides to the bottom of eden, and then of the survivor spaces. The boot space is compacted too,
// within itself, so a dead boot object keeps nothing alive.
#pragma once

#include <cstdint>

#include "gc/collector.hpp"
#include "gc/collectors/generational/generations.hpp"

namespace cortado {

// Sliding leaves most old objects where they are. A stress test wants them all to move.
enum class Compaction : uint8_t { Slide, MoveEverything };

// At a safepoint, with the TLABs retired.
void collect_full(Collection& collection, Generations& generations, Compaction compaction);

}  // namespace cortado
