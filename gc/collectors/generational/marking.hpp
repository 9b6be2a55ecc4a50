// The first phase of a full collection: set the bitmap's bits for every reachable object.
//
//   white   no bit set
//   grey    its first bit is set, and it waits in the work list
//   black   all its bits are set
#pragma once

#include "gc/collector.hpp"
#include "gc/support/mark_bitmap.hpp"

namespace cortado {

// It ends with Collection::finish.
void mark_live_objects(Collection& collection, MarkBitmap& bitmap);

}  // namespace cortado
