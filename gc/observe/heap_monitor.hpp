// Keeps the record of collections: for the log, the statistics and the management beans. All that
// it knows of the heap is what the collector says about its spaces.
//
// Callers hold the heap's lock, or run at a safepoint.
#pragma once

#include <string_view>
#include <vector>

#include "gc/collector.hpp"
#include "gc/observe/pause_histogram.hpp"
#include "vm/base/os/clock.hpp"

namespace cortado {

// The collector's, and then the boot space.
std::vector<SpaceReport> all_spaces(const Collector& collector, const HeapMemory& memory);

class HeapMonitor {
 public:
  HeapMonitor(const CollectorType& type, Collector& collector, const HeapMemory& memory);

  void begin_pause(const Collection& collection, CollectionKind kind);
  void end_pause(const Collection& collection, CollectionKind kind);
  // When a concurrent cycle has swept.
  void end_cycle(const Collection& collection);

  // These three leave out the boot space.
  size_t used() const;
  // As on HotSpot, a space that is always empty does not count.
  size_t capacity() const;
  // What could still be allocated if the heap grew to its limit.
  size_t available() const;

  MemoryUsage usage() const;
  std::vector<MemoryPoolReport> pools();
  void reset_peak_usage(size_t pool_index);
  std::vector<CollectorReport> collectors() const { return collectors_; }
  GcStatistics statistics() const;

  GcStatistics totals;  // the figures that are sums

 private:
  // A collection from its first pause on. A concurrent cycle has several.
  struct UnderWay {
    int64_t start = 0;
    size_t used_before = 0;
    std::vector<MemoryUsage> pools_before;
    int64_t pause_time = 0;
    int64_t longest_pause = 0;
  };

  std::vector<MemoryUsage> sample_pools();
  CollectorReport& report_for(CollectionKind kind);
  void count_collection(const Collection& collection, int64_t duration);
  std::string_view recorded_name(CollectionKind kind) const;
  void take_seeded_time(CollectionKind kind) const;
  void report_usage(int64_t gc_id, std::string_view when) const;
  void report_change(int64_t gc_id, const CollectorReport& report) const;

  const CollectorType& type_;
  Collector& collector_;
  const HeapMemory& memory_;
  std::vector<MemoryPoolReport> pools_;  // one for each space but a Reserve
  // One for young collections, if there are any, and one for the rest.
  std::vector<CollectorReport> collectors_;
  PauseHistogram pauses_;

  int64_t pause_start_ = 0;
  clock::ProcessTime time_before_pause_;
  MemoryUsage metaspace_before_;
  size_t used_before_pause_ = 0;
  UnderWay current_;
};

}  // namespace cortado
