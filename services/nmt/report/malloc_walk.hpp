// A walk over the memory of glibc's malloc, which finds what the tracker was never told of: the
// blocks of the JDK's libraries, and the free chunks that malloc keeps for later.
//
// malloc has three kinds of memory: the [heap], which goes on in pieces elsewhere if it meets
// another mapping; further heaps for other threads, each aligned to 64 MB; and a mapping of its own
// for each large block. A heap is a row of chunks:
//
//   [ size | block ... ][ size | free ... ][ size | block ... ][ size | the unused top ... ]
//                                             '-- its lowest bit says if the chunk before is in use
//
// Other threads may allocate during the walk. A heap whose sizes do not lead exactly to its end is
// tried again and then left out, so its pages are reported as unexplained and never guessed at.
#pragma once

#include "services/nmt/report/process_memory.hpp"
#include "services/nmt/snapshot.hpp"

namespace cortado::nmt {

// Resident bytes, without those of the tracked blocks themselves.
struct MallocResidency {
  size_t libraries = 0;  // blocks that are in use and not tracked
  size_t unused = 0;     // free chunks
  size_t overhead = 0;   // the headers and padding of tracked blocks, and each heap's own header
};

MallocResidency walk_malloc(const ResidentPages& pages, const Snapshot& snapshot);

}  // namespace cortado::nmt
