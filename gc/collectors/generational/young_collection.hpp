// A young collection copies the live objects out of eden and `from`, and never looks at the dead.
//
//            eden                 from        to          old
//   before   [ a . . b . . . c ]  [ d . e ]   [       ]   [ x y     ]
//   after    [                 ]  [       ]   [ a b c d ] [ x y e   ]      e was old enough
//
// It starts from the roots and from the fields on dirty cards. The first visit to an object copies
// it, and overwrites the original's header with the copy's address for later visits to find:
//
//   original   [ mark: Forwarded | the copy, in place of the Klass | stale fields ]
//
// The copy's own fields then wait in a work list. (Cheney's algorithm scans the copies in the order
// it made them, which needs no list but separates parents from their children.)
//
// Promotion failure: if neither `to` nor the old generation has room for an object, it stays where
// it is, marked as forwarded to itself. The trace still finishes, so every reference is valid, but
// no space can be emptied. A full collection must follow in the same safepoint.
#pragma once

#include <cstdint>

#include "gc/collector.hpp"
#include "gc/collectors/generational/age_table.hpp"
#include "gc/collectors/generational/generations.hpp"

namespace cortado {

struct YoungOutcome {
  bool promotion_failed = false;
  int64_t objects = 0;
  int64_t roots = 0;
  int64_t dirty_cards = 0;
  size_t survived = 0;
  size_t promoted = 0;
  AgeTable ages;
};

// At a safepoint, with the TLABs retired and `to` empty.
YoungOutcome copy_young_objects(Collection& collection, Generations& generations,
                                uint32_t tenuring_threshold, bool expects_much_promotion);

}  // namespace cortado
