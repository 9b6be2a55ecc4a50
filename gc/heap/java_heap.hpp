// The Java heap. Its parts, in a good order to read them:
//
//   generations.hpp          the spaces, and where they lie
//   tlab.hpp                 allocation without a lock, and the bytes each thread allocated
//   allocator.hpp            the slow path: refill the TLAB or bypass it
//   allocation_sampler.hpp   picking a few objects to stand for all, for the profilers
//   young_collection.hpp     copying, ages and promotion
//   card_table.hpp           finding the references from old objects to young ones
//   full_collection.hpp      marking and sliding
//   reference_processor.hpp  soft, weak, final and phantom references
//   collector.hpp            which collection runs, and what is reported about it
//   sizing_policy.hpp        growing and shrinking
//   collection_gate.hpp      one collection at a time, and none while native code holds an array
#pragma once

#include <memory>

#include "vm/base/flags.hpp"
#include "vm/runtime/heap.hpp"

namespace cortado {

// Reads vm().flags, and writes back the sizes that it settles on. Throws StartupError.
std::unique_ptr<Heap> make_heap();

// For the stepper, which looks while no thread runs.
class Generations;
class Tlab;
Generations& heap_generations();
const Tlab& tlab_of(const JavaThread& thread);

}  // namespace cortado
