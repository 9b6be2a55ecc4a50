#include "gc/observe/heap_monitor.hpp"

#include <algorithm>

#include "vm/base/flags.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/seeded.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// Not a model of a real pause. It stands in for the allocation too, which took next to no ticks.
int64_t seeded_pause(size_t eden_used) {
  constexpr int64_t least_nanos = 20'000;
  constexpr size_t bytes_per_nano = 16;
  return least_nanos + static_cast<int64_t>(eden_used / bytes_per_nano);
}

// A full collection goes through all that lives. The boot space is the JDK's, and may be free.
int64_t seeded_compaction(Generations& generations) {
  constexpr size_t bytes_per_nano = 2;
  const size_t boot = vm().flags.FreeJdkCode ? 0 : generations.boot.used();
  return static_cast<int64_t>((boot + generations.used()) / bytes_per_nano);
}

std::string_view name_of(CollectionKind kind) {
  return kind == CollectionKind::Young ? "Young" : "Full";
}

MemoryUsage usage_of(const Space& space, size_t initial) {
  return {initial, space.used(), space.capacity(), space.max_capacity()};
}

}  // namespace

HeapMonitor::HeapMonitor(Generations& generations)
    : generations_(generations),
      pools_{{{.name = "Eden Space"}, {.name = "Survivor Space"}, {.name = "Tenured Gen"}}} {
  sample_pools();
  for (MemoryPoolReport& pool : pools_) {
    pool.after_last_collection = {.initial = pool.now.initial, .max = pool.now.max};
  }
}

// Use only rises between collections, so sampling around them and on demand finds every peak.
std::vector<MemoryUsage> HeapMonitor::sample_pools() {
  const HeapSizes& sizes = generations_.sizes;
  const YoungSplit initial = sizes.split(sizes.young.initial);
  pools_[Eden].now = usage_of(generations_.eden, initial.eden);
  pools_[Survivor].now = usage_of(generations_.from(), initial.survivor);
  pools_[Tenured].now = usage_of(generations_.old, sizes.old.initial);
  for (MemoryPoolReport& pool : pools_) {
    pool.peak = {pool.now.initial, std::max(pool.peak.used, pool.now.used),
                 std::max(pool.peak.committed, pool.now.committed), pool.now.max};
  }
  return {pools_[Eden].now, pools_[Survivor].now, pools_[Tenured].now};
}

int64_t HeapMonitor::begin_collection(CollectionKind kind, std::string_view cause) {
  gc_id_++;
  kind_ = kind;
  cause_ = cause;
  used_before_ = generations_.used();
  CORTADO_POST(CollectionStart, .gc_id = gc_id_, .kind = name_of(kind), .cause = cause);
  report_usage("Before GC");
  current_collector().last_start = clock::uptime();
  current_collector().last_before = sample_pools();
  return gc_id_;
}

void HeapMonitor::record_survivors(const YoungOutcome& outcome) {
  totals_.promotion_failures += outcome.promotion_failed ? 1 : 0;
  totals_.survived_bytes += outcome.survived;
  totals_.promoted_bytes += outcome.promoted;
  totals_.dirty_cards += outcome.dirty_cards;
  CORTADO_POST(YoungSurvivors, .gc_id = gc_id_, .objects = outcome.objects, .roots = outcome.roots,
               .dirty_cards = outcome.dirty_cards, .survived = outcome.survived,
               .promoted = outcome.promoted);
}

void HeapMonitor::end_collection(int64_t pending_references) {
  const bool is_young = kind_ == CollectionKind::Young;
  CollectorReport& collector = current_collector();
  collector.last_after = sample_pools();
  take_virtual_time(seeded_pause(collector.last_before[Eden].used));
  if (!is_young) take_time_for_work(seeded_compaction(generations_));
  collector.last_end = clock::uptime();
  const int64_t duration = collector.last_end - collector.last_start;
  collector.collections++;
  collector.total_nanos += duration;
  for (size_t pool = 0; pool < (is_young ? Tenured : PoolCount); pool++) {
    pools_[pool].after_last_collection = pools_[pool].now;
  }

  int64_t& longest = is_young ? totals_.longest_young_pause : totals_.longest_full_pause;
  longest = std::max(longest, duration);
  // A promotion failure adds its copies to the heap, which this sum then takes back.
  totals_.freed_bytes += used_before_ - generations_.used();
  totals_.pending_references += pending_references;

  report_generations(collector);
  report_usage("After GC");
  CORTADO_POST(CollectionEnd, .gc_id = gc_id_, .kind = name_of(kind_), .cause = cause_,
               .used_before = used_before_, .used_after = generations_.used(),
               .capacity = generations_.capacity(), .duration = duration);
}

void HeapMonitor::report_usage(std::string_view when) const {
  CORTADO_POST(HeapSummary, .gc_id = gc_id_, .when = when, .used = generations_.used(),
               .capacity = generations_.capacity());
}

void HeapMonitor::report_generations(const CollectorReport& collector) const {
  const std::vector<MemoryUsage>& before = collector.last_before;
  const std::vector<MemoryUsage>& after = collector.last_after;
  CORTADO_POST(YoungGenerationChange, .gc_id = gc_id_,
               .used_before = before[Eden].used + before[Survivor].used,
               .capacity_before = before[Eden].committed + before[Survivor].committed,
               .used = after[Eden].used + after[Survivor].used,
               .capacity = after[Eden].committed + after[Survivor].committed,
               .eden_before = before[Eden].used, .eden_capacity_before = before[Eden].committed,
               .eden = after[Eden].used, .eden_capacity = after[Eden].committed,
               .from_before = before[Survivor].used,
               .from_capacity_before = before[Survivor].committed, .from = after[Survivor].used,
               .from_capacity = after[Survivor].committed);
  CORTADO_POST(OldGenerationChange, .gc_id = gc_id_, .used_before = before[Tenured].used,
               .capacity_before = before[Tenured].committed, .used = after[Tenured].used,
               .capacity = after[Tenured].committed);
}

MemoryUsage HeapMonitor::usage() const {
  const HeapSizes& sizes = generations_.sizes;
  // Both survivor spaces hold objects only when the heap is all but exhausted.
  const size_t used = std::min(generations_.used(), generations_.capacity());
  return {sizes.young.initial + sizes.old.initial, used, generations_.capacity(),
          sizes.young.max + sizes.old.max - generations_.to().max_capacity()};
}

std::vector<MemoryPoolReport> HeapMonitor::pools() {
  sample_pools();
  return {pools_.begin(), pools_.end()};
}

void HeapMonitor::reset_peak_usage(size_t pool_index) { pools_.at(pool_index).peak = {}; }

GcStatistics HeapMonitor::statistics() const {
  GcStatistics statistics = totals_;
  statistics.young_collections = young_.collections;
  statistics.young_time = young_.total_nanos;
  statistics.full_collections = full_.collections;
  statistics.full_time = full_.total_nanos;
  statistics.used_bytes = generations_.used();
  statistics.committed_bytes = generations_.capacity();
  statistics.boot_space_bytes = generations_.boot.used();
  return statistics;
}

}  // namespace cortado
