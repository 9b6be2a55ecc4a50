// The check behind -XX:+VerifyBeforeGC and -XX:+VerifyAfterGC. It stops the VM unless:
//
//   every object is well formed, and lies within a space
//   every root and every field is null or holds the start of an object
//   the cards, if the collector has any, show every reference from an old object to a young one
#pragma once

#include "gc/collector.hpp"

namespace cortado {

// At a safepoint, with the TLABs walkable.
void verify_heap(Collector& collector, const HeapMemory& memory);

}  // namespace cortado
