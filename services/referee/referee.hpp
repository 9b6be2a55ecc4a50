// The referee, -XX:+CheckCollector: it checks all that a collector does, and explains its first
// mistake in the program's words.
//
// A broken collector seldom fails where its mistake is. It frees a live object, and a million
// instructions later some unrelated code reads nonsense. So the referee works out for itself what
// each collection must preserve, and trusts nothing that the collector keeps:
//
//   before a collection   snapshot.hpp           copies the graph of reachable objects
//   during the trace      trace_check.hpp        each answer of visit, and then the colours
//   while it marks        cycle_check.hpp        the same for a concurrent collector
//   after it              result_check.hpp       compares the heap with the snapshot
//   after a sweep         sweep_check.hpp        a concurrent one must have freed what was white
//   at each allocation    allocation_check.hpp   the block must be free
//   at a crash            breakdown.hpp          the collector's line, and the object
//
// It only reads, so a seeded run is the same run with it and without it.
#pragma once

#include <cstdint>

namespace cortado::referee {

// Once the heap exists. Does nothing without the flag. Throws StartupError.
void join_vm();

int64_t checked_collections();

}  // namespace cortado::referee
