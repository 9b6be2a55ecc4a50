// The state that the parts of the heap share.
#pragma once

#include <atomic>
#include <memory>

#include "gc/collector.hpp"
#include "gc/heap/collection_gate.hpp"
#include "gc/heap/tlab_list.hpp"
#include "gc/observe/heap_monitor.hpp"
#include "gc/support/barrier_buffers.hpp"

namespace cortado {

struct HeapParts {
  const CollectorType& type;
  const std::unique_ptr<HeapMemory> memory;
  const std::unique_ptr<Collector> collector;

  // The heap's lock. It guards the collector and the next two, except at a safepoint.
  Mutex mutex;
  TlabList tlabs;
  HeapMonitor monitor{type, *collector, *memory};

  std::atomic<int> waiting_allocators = 0;  // for the lock; see urgent_lock.hpp
  CollectionGate gate;
  BarrierBuffers barrier_buffers;
};

}  // namespace cortado
