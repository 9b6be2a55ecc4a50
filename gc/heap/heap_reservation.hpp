// Settles the heap's least and greatest size, finds addresses for it, and makes its collector.
#pragma once

#include <memory>

#include "gc/collector.hpp"

namespace cortado {

struct ReservedHeap {
  std::unique_ptr<HeapMemory> memory;
  std::unique_ptr<Collector> collector;
};

// Reads vm().flags, and writes back the sizes that it settles on. Throws StartupError.
ReservedHeap reserve_heap(const CollectorType& type);

}  // namespace cortado
