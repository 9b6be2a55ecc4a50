// Marking by several threads at once, for a large heap. It sets the same bits as marking.hpp.
//
// Each thread has a stack of grey objects of its own. One that runs out of work says so, and
// another gives up the older half of its stack:
//
//   thread 1   [ a b c | d e f ]  -->  pool [ a b c ]  -->  thread 2   [ ]
//
// Marking has ended when the pool is empty and no thread is busy.
//
// Two threads may find one object white at the same moment, and both scan it. That is rare, does no
// harm, and costs less than to prevent it. Only a Reference must not be discovered twice.
#pragma once

#include "gc/collector.hpp"
#include "gc/collectors/generational/compaction_bitmap.hpp"
#include "gc/collectors/generational/crew.hpp"

namespace cortado {

// It ends with Collection::finish, and does not count Collection::marked_bytes.
void mark_in_parallel(Collection& collection, CompactionBitmap& bitmap, const Crew& crew);

}  // namespace cortado
