// The Java heap: all that stands between the rest of the VM and a Collector, whichever it is.
//
// Its parts, in a good order to read them:
//
//   gc/tlab.hpp             allocation without a lock, and the bytes each thread allocated
//   allocator.hpp           the slow path: refill the TLAB or bypass it
//   collection_gate.hpp     one collection at a time, and none while native code holds an array
//   collection_policy.hpp   which collection runs when an allocation fails
//   pauses.hpp              what comes before and after each
//   marking_cycle.hpp       the thread of a collector that works while the program runs
#pragma once

#include <memory>
#include <vector>

#include "gc/support/heap_statistics.hpp"
#include "gc/support/space.hpp"
#include "vm/runtime/heap.hpp"

namespace cortado {

class BarrierBuffer;
class Collector;
class CollectorType;
class Tlab;

// Only a collector that marks concurrently has this thread.
inline constexpr const char* marker_thread_name = "GC Marker";

// Reads vm().flags, and writes back the sizes that it settles on. Throws StartupError.
std::unique_ptr<Heap> make_heap();
// For a Vm that is about to be destroyed. The caller is a JavaThread in the VM.
void stop_collector_thread();

// The caller is in the VM or at a safepoint, since this reads the threads' names.
HeapStatistics heap_statistics();

// For tools that look while no thread runs.
const CollectorType& heap_collector_type();
const Collector& heap_collector();
const HeapMemory& heap_memory();
bool heap_has_generations();
// Where new objects go, in a sentence: "eden", or "the heap".
std::string_view name_of_allocation_space();
// The collector's, and then the boot space.
std::vector<SpaceReport> heap_spaces();
const Tlab& tlab_of(const JavaThread& thread);
const BarrierBuffer& barrier_buffer_of(const JavaThread& thread);

}  // namespace cortado
