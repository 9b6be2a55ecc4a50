// The first phase of a full collection: set the bitmap's bits for every reachable object.
//
// An object is in one of three states, and marking ends when none is left in the second:
//
//   not reached        no bit set
//   reached            its first bit is set, and it waits in the work list
//   reached, scanned   all its bits are set, and all that it refers to is reached
#pragma once

#include "gc/support/mark_bitmap.hpp"
#include "gc/support/reference_processor.hpp"

namespace cortado {

// Also settles the Reference objects, clears the weak roots of dead objects, and unloads the
// classes that are dead (vm/classfile/loading/unloading.hpp).
void mark_live_objects(MarkBitmap& bitmap, ReferenceProcessor& references);

}  // namespace cortado
