#include "gc/heap/tlab_list.hpp"

#include <algorithm>

#include "vm/base/format.hpp"

namespace cortado {
namespace {

struct PeriodTotals {
  int64_t threads = 0;
  TlabPeriod sum;
  TlabPeriod max;

  void add(const TlabPeriod& period) {
    if (period.refills > 0) threads++;
    add(period, &TlabPeriod::refills);
    add(period, &TlabPeriod::slow_allocations);
    add(period, &TlabPeriod::taken);
    add(period, &TlabPeriod::refill_waste);
    add(period, &TlabPeriod::gc_waste);
  }

  template <typename T>
  void add(const TlabPeriod& period, T TlabPeriod::*counter) {
    sum.*counter += period.*counter;
    max.*counter = std::max(max.*counter, period.*counter);
  }

  void report(int64_t gc_id) const {
    CORTADO_POST(TlabTotals, .gc_id = gc_id, .threads = threads, .refills = sum.refills,
                 .max_refills = max.refills, .slow_allocations = sum.slow_allocations,
                 .max_slow_allocations = max.slow_allocations, .waste_percent = sum.waste_percent(),
                 .gc_waste = sum.gc_waste, .max_gc_waste = max.gc_waste,
                 .refill_waste = sum.refill_waste, .max_refill_waste = max.refill_waste);
  }
};

}  // namespace

void TlabList::remove(Tlab& tlab) {
  if (tlab.free() > 0) recent_exits_++;
  tlab.retire_for_exit();
  std::erase(live_, &tlab);
  exited_.push_back(tlab.row());
  exited_.back().has_exited = true;
  if (exited_.size() > max_exited_rows) fold_smallest_exited_row();
}

void TlabList::fold_smallest_exited_row() {
  const auto smallest = std::min_element(exited_.begin(), exited_.end(), [](auto& a, auto& b) {
    return a.counters.allocated_bytes < b.counters.allocated_bytes;
  });
  folded_ += smallest->counters;
  folded_threads_++;
  exited_.erase(smallest);
}

void TlabList::forget_sizes() {
  for (Tlab* tlab : live_) tlab->forget_size();
  allocating_threads_ = 1;
}

void TlabList::make_walkable() {
  for (Tlab* tlab : live_) tlab->make_walkable();
}

void TlabList::retire_for_collection(int64_t gc_id, size_t eden_used) {
  PeriodTotals totals;
  for (Tlab* tlab : live_) totals.add(tlab->retire_for_collection(gc_id, eden_used));
  const int64_t threads = totals.threads + std::exchange(recent_exits_, 0);
  if (threads == 0) return;
  allocating_threads_ = blend(allocating_threads_, static_cast<double>(threads));
  totals.report(gc_id);
}

void TlabList::resize(int64_t gc_id, size_t eden_capacity) {
  for (Tlab* tlab : live_) tlab->resize(gc_id, eden_capacity);
}

TlabStatistics TlabList::total() const {
  TlabStatistics total = folded_;
  for (const Tlab* tlab : live_) total += tlab->counters();
  for (const ThreadTlabStatistics& row : exited_) total += row.counters;
  return total;
}

std::vector<ThreadTlabStatistics> TlabList::rows() const {
  std::vector<ThreadTlabStatistics> rows;
  rows.reserve(live_.size() + exited_.size() + 1);
  for (const Tlab* tlab : live_) rows.push_back(tlab->row());
  rows.insert(rows.end(), exited_.begin(), exited_.end());
  if (folded_threads_ > 0) {
    rows.push_back({format("({} more threads)", folded_threads_), 0, true, folded_});
  }
  return rows;
}

}  // namespace cortado
