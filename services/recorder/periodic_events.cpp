#include "services/recorder/periodic_events.hpp"

#include "codecache/broker/compile_broker.hpp"
#include "gc/heap/java_heap.hpp"
#include "services/nmt/native_memory_tracking.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado::jfr {
namespace {

// Threads that have ended are there too, so that the rows add up to all that was allocated.
void post_allocation() {
  for (const ThreadTlabStatistics& row : heap_statistics().threads) {
    CORTADO_POST(ThreadAllocation, .thread = row.name, .id = row.id, .os_id = row.os_id,
                 .allocated = row.counters.allocated_bytes);
  }
}

void post_code_cache(CompileBroker& broker) {
  const CodeCacheStatistics cache = broker.code_cache().statistics();
  const SweeperStatistics sweeper = broker.sweeper().statistics();
  CORTADO_POST(CodeCacheUsage, .method_count = cache.live_methods, .free = cache.free,
               .capacity = cache.capacity, .full_count = sweeper.full_count,
               .start = broker.code_cache().heap().start());
  CORTADO_POST(
      SweeperTotals, .traversals = sweeper.traversals,
      .methods_reclaimed = sweeper.methods_reclaimed, .total_time = sweeper.total_sweep_time,
      .peak_fraction_time = sweeper.peak_fraction_time, .peak_sweep_time = sweeper.peak_sweep_time);
}

void post_native_memory() {
  const BlockedScope blocked;
  const std::optional<nmt::MemoryReport> report = nmt::summary_report();
  for (size_t i = 0; report && i < nmt::category_count; i++) {
    const nmt::Usage& usage = report->totals.categories[i];
    CORTADO_POST(NativeMemoryUsage, .category = nmt::category_names[i],
                 .reserved = usage.reserved(), .committed = usage.committed());
  }
}

}  // namespace

void post_periodic_events() {
  const MemoryTagScope tag(MemoryTag::Tracing);
  post_allocation();
  if (CompileBroker* broker = CompileBroker::current()) post_code_cache(*broker);
  post_native_memory();
}

}  // namespace cortado::jfr
