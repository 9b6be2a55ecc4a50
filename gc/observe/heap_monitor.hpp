// Keeps the record of collections: for the log, the statistics and the management beans.
//
// Callers hold Generations::mutex, or run at a safepoint.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "gc/collectors/generational/generations.hpp"
#include "gc/support/heap_statistics.hpp"
#include "gc/collectors/generational/young_collection.hpp"
#include "vm/runtime/heap.hpp"

namespace cortado {

enum class CollectionKind : uint8_t { Young, Full };

class HeapMonitor {
 public:
  explicit HeapMonitor(Generations& generations);

  // Returns the collection's number.
  int64_t begin_collection(CollectionKind kind, std::string_view cause);
  void record_survivors(const YoungOutcome& outcome);
  void end_collection(int64_t pending_references);

  MemoryUsage usage() const;
  std::vector<MemoryPoolReport> pools();
  void reset_peak_usage(size_t pool_index);
  std::vector<CollectorReport> collectors() const { return {young_, full_}; }
  GcStatistics statistics() const;

 private:
  enum Pool : uint8_t { Eden, Survivor, Tenured, PoolCount };

  std::vector<MemoryUsage> sample_pools();
  CollectorReport& current_collector() { return kind_ == CollectionKind::Young ? young_ : full_; }
  void report_usage(std::string_view when) const;
  void report_generations(const CollectorReport& collector) const;

  Generations& generations_;
  std::array<MemoryPoolReport, PoolCount> pools_;
  CollectorReport young_{.name = "Copy"};
  CollectorReport full_{.name = "MarkSweepCompact"};
  GcStatistics totals_;

  // The collection that is under way.
  int64_t gc_id_ = -1;
  CollectionKind kind_ = CollectionKind::Young;
  std::string_view cause_;
  size_t used_before_ = 0;
};

}  // namespace cortado
