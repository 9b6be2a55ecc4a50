// Every thread's TLAB, and what is remembered of the threads that have exited.
//
// A thread's counters pass to the exited rows in the same step in which it leaves the list, so the
// total never falls. Callers hold the heap's lock, or run at a safepoint.
#pragma once

#include <vector>

#include "gc/tlab.hpp"

namespace cortado {

class TlabList {
 public:
  static constexpr size_t max_exited_rows = 256;

  void add(Tlab& tlab) { live_.push_back(&tlab); }
  void remove(Tlab& tlab);

  // The share of eden that a thread with no history can expect.
  double typical_eden_share() const { return 1 / allocating_threads_; }

  void make_walkable();
  void retire_for_collection(int64_t gc_id, size_t eden_used);
  void resize(int64_t gc_id, size_t eden_capacity);
  void forget_sizes();

  TlabStatistics total() const;
  std::vector<ThreadTlabStatistics> rows() const;

 private:
  void fold_smallest_exited_row();

  std::vector<Tlab*> live_;
  std::vector<ThreadTlabStatistics> exited_;
  TlabStatistics folded_;
  size_t folded_threads_ = 0;
  double allocating_threads_ = 1;  // between two collections, on average
  int64_t recent_exits_ = 0;       // of threads that had a buffer, since the last collection
};

}  // namespace cortado
