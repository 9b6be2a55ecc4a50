#include "gc/observe/heap_monitor.hpp"

#include <algorithm>

#include "gc/support/young_generation.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/seeded.hpp"
#include "vm/oops/metaspace.hpp"

namespace cortado {
namespace {

using Role = SpaceReport::Role;

template <typename Measure>
size_t sum_over_spaces(const Collector& collector, Measure measure) {
  size_t sum = 0;
  for (const SpaceReport& space : collector.spaces()) sum += measure(space);
  return sum;
}

MemoryUsage metaspace_now() {
  const size_t used = vm().metaspace->used();
  return {.used = used, .committed = std::max(used, vm().metaspace->committed())};
}

}  // namespace

std::vector<SpaceReport> all_spaces(const Collector& collector, const HeapMemory& memory) {
  std::vector<SpaceReport> spaces = collector.spaces();
  spaces.push_back(memory.boot().report("boot", "", Role::Boot));
  return spaces;
}

HeapMonitor::HeapMonitor(const CollectorType& type, Collector& collector, const HeapMemory& memory)
    : type_(type), collector_(collector), memory_(memory) {
  for (const SpaceReport& space : collector.spaces()) {
    if (space.role == Role::Reserve) continue;
    const MemoryUsage empty{.initial = space.capacity, .max = space.max_capacity};
    pools_.push_back({.name = space.pool, .now = empty, .after_last_collection = empty});
  }
  sample_pools();
  // Tools know the two of HotSpot's serial collector by these names.
  if (collector.young_generation() != nullptr) {
    collectors_ = {{.name = "Copy"}, {.name = "MarkSweepCompact"}};
  } else {
    collectors_ = {{.name = type.name}};
  }
}

size_t HeapMonitor::used() const {
  return sum_over_spaces(collector_, [](const SpaceReport& space) { return space.used; });
}

size_t HeapMonitor::capacity() const {
  return sum_over_spaces(collector_, [](const SpaceReport& space) {
    return space.role == Role::Reserve ? 0 : space.capacity;
  });
}

size_t HeapMonitor::available() const {
  return sum_over_spaces(collector_, [](const SpaceReport& space) {
    return space.role == Role::Allocation ? space.max_capacity - space.used : 0;
  });
}

// Use only rises between collections, so sampling around them and on demand finds every peak.
std::vector<MemoryUsage> HeapMonitor::sample_pools() {
  std::vector<MemoryUsage> usages;
  for (const SpaceReport& space : collector_.spaces()) {
    if (space.role == Role::Reserve) continue;
    MemoryPoolReport& pool = pools_.at(usages.size());
    pool.now = {pool.now.initial, space.used, space.capacity, space.max_capacity};
    pool.peak = {pool.now.initial, std::max(pool.peak.used, pool.now.used),
                 std::max(pool.peak.committed, pool.now.committed), pool.now.max};
    usages.push_back(pool.now);
  }
  return usages;
}

CollectorReport& HeapMonitor::report_for(CollectionKind kind) {
  return kind == CollectionKind::Young ? collectors_.front() : collectors_.back();
}

void HeapMonitor::begin_pause(const Collection& collection, CollectionKind kind) {
  const GcCause cause = collection.request.cause;
  used_before_pause_ = used();
  CORTADO_POST(CollectionStart, .gc_id = collection.id, .kind = name_of(kind),
               .cause = name_of(cause), .pause = kind, .reason = cause);
  report_usage(collection.id, "Before GC");
  time_before_pause_ = clock::process_time();
  pause_start_ = clock::uptime();
  std::vector<MemoryUsage> usages = sample_pools();
  if (kind == CollectionKind::MarkEnd) return;
  current_ = {pause_start_, used_before_pause_, std::move(usages)};
  metaspace_before_ = metaspace_now();
}

void HeapMonitor::end_pause(const Collection& collection, CollectionKind kind) {
  take_seeded_time(kind);
  const int64_t duration = clock::uptime() - pause_start_;
  report_for(kind).total_nanos += duration;
  pauses_.add(duration);
  totals.pause_time += duration;
  current_.pause_time += duration;
  current_.longest_pause = std::max(current_.longest_pause, duration);
  // A promotion failure adds its copies to the heap, which this sum then takes back.
  totals.freed_bytes += used_before_pause_ - used();

  if (kind == CollectionKind::Young) {
    totals.young_collections++;
    totals.young_time += duration;
    totals.longest_young_pause = std::max(totals.longest_young_pause, duration);
    count_collection(collection, duration);
  } else if (kind == CollectionKind::Full) {
    totals.full_collections++;
    totals.full_time += duration;
    totals.longest_full_pause = std::max(totals.longest_full_pause, duration);
    count_collection(collection, duration);
  }
  report_usage(collection.id, "After GC");
  const GcCause cause = collection.request.cause;
  CORTADO_POST(CollectionEnd, .gc_id = collection.id, .kind = name_of(kind),
               .cause = name_of(cause), .used_before = used_before_pause_, .used_after = used(),
               .capacity = capacity(), .duration = duration, .pause = kind, .reason = cause);
  CORTADO_POST(CollectionCpuTime, .gc_id = collection.id,
               .user = clock::process_time().user - time_before_pause_.user,
               .system = clock::process_time().system - time_before_pause_.system,
               .real = duration);
}

void HeapMonitor::end_cycle(const Collection& collection) {
  const int64_t duration = clock::uptime() - current_.start;
  totals.concurrent_cycles++;
  count_collection(collection, duration);
  CORTADO_POST(CycleEnd, .gc_id = collection.id, .cause = name_of(collection.request.cause),
               .used_before = current_.used_before, .used_after = used(), .capacity = capacity(),
               .duration = duration);
}

// The report changes all at once, so the beans never see one cycle's start with another's end.
void HeapMonitor::count_collection(const Collection& collection, int64_t duration) {
  CollectorReport& report = report_for(collection.request.kind);
  report.collections++;
  report.last_start = current_.start;
  report.last_before = current_.pools_before;
  report.last_after = sample_pools();
  report.last_end = clock::uptime();
  // A young collection leaves out the last pool, which is the old generation.
  const size_t untouched_pools = collection.request.kind == CollectionKind::Young ? 1 : 0;
  for (size_t pool = 0; pool < pools_.size() - untouched_pools; pool++) {
    pools_[pool].after_last_collection = pools_[pool].now;
  }
  totals.collections++;
  totals.marked_bytes += collection.marked_bytes;
  totals.copied_bytes += collection.copied_bytes;
  totals.pending_references += collection.references.pending_count();
  report_change(collection.id, report);
  CORTADO_POST(MetaspaceChange, .gc_id = collection.id, .used_before = metaspace_before_.used,
               .capacity_before = metaspace_before_.committed, .used = metaspace_now().used,
               .capacity = metaspace_now().committed);
  CORTADO_POST(
      CollectionPauses, .gc_id = collection.id, .name = recorded_name(collection.request.kind),
      .cause = name_of(collection.request.cause), .duration = duration, .sum = current_.pause_time,
      .longest = current_.longest_pause, .reason = collection.request.cause,
      .is_young = collection.request.kind == CollectionKind::Young, .report = &report);
}

// In recordings, HotSpot's serial collector has yet another pair of names.
std::string_view HeapMonitor::recorded_name(CollectionKind kind) const {
  if (collector_.young_generation() == nullptr) return type_.name;
  return kind == CollectionKind::Young ? "DefNew" : "SerialOld";
}

// Not a model of a real pause. It stands in for the allocation too, which took next to no ticks.
void HeapMonitor::take_seeded_time(CollectionKind kind) const {
  constexpr int64_t least_nanos = 20'000;
  if (kind == CollectionKind::MarkStart || kind == CollectionKind::MarkEnd) {
    return take_virtual_time(least_nanos);
  }
  constexpr size_t allocated_bytes_per_nano = 16;
  const size_t allocated = pools_.front().now.used;  // as begin_pause sampled it
  take_virtual_time(least_nanos + static_cast<int64_t>(allocated / allocated_bytes_per_nano));
  if (kind == CollectionKind::Young) return;
  // A full collection goes through all that lives. The boot space is the JDK's, and may be free.
  constexpr size_t live_bytes_per_nano = 2;
  const size_t boot = vm().flags.FreeJdkCode ? 0 : memory_.boot().used();
  take_time_for_work(static_cast<int64_t>((boot + used()) / live_bytes_per_nano));
}

void HeapMonitor::report_usage(int64_t gc_id, std::string_view when) const {
  CORTADO_POST(HeapSummary, .gc_id = gc_id, .when = when, .used = used(), .capacity = capacity());
}

void HeapMonitor::report_change(int64_t gc_id, const CollectorReport& report) const {
  if (const YoungGeneration* young = collector_.young_generation()) {
    return young->report_change(gc_id, report.last_before, report.last_after);
  }
  for (size_t pool = 0; pool < pools_.size(); pool++) {
    CORTADO_POST(SpaceChange, .gc_id = gc_id, .space = pools_[pool].name,
                 .used_before = report.last_before[pool].used,
                 .capacity_before = report.last_before[pool].committed,
                 .used = report.last_after[pool].used,
                 .capacity = report.last_after[pool].committed);
  }
}

MemoryUsage HeapMonitor::usage() const {
  const size_t max = sum_over_spaces(collector_, [](const SpaceReport& space) {
    return space.role == Role::Reserve ? 0 : space.max_capacity;
  });
  // A Reserve holds objects only when the heap is all but exhausted.
  return {std::min(vm().flags.InitialHeapSize, vm().flags.MaxHeapSize),
          std::min(used(), capacity()), capacity(), max};
}

std::vector<MemoryPoolReport> HeapMonitor::pools() {
  sample_pools();
  return pools_;
}

void HeapMonitor::reset_peak_usage(size_t pool_index) { pools_.at(pool_index).peak = {}; }

GcStatistics HeapMonitor::statistics() const {
  GcStatistics statistics = totals;
  statistics.pauses = pauses_.count();
  statistics.longest_pause = pauses_.longest();
  statistics.median_pause = pauses_.percentile(50);
  statistics.pause_p90 = pauses_.percentile(90);
  statistics.pause_p99 = pauses_.percentile(99);

  statistics.used_bytes = used();
  statistics.committed_bytes = capacity();
  statistics.peak_committed_bytes = memory_.peak_committed();
  statistics.boot_space_bytes = memory_.boot().used();

  collector_.for_each_hole([&](std::span<std::byte> hole) {
    statistics.holes++;
    statistics.hole_bytes += hole.size();
    statistics.largest_hole = std::max(statistics.largest_hole, hole.size());
  });
  collector_.add_statistics(statistics);
  return statistics;
}

}  // namespace cortado
