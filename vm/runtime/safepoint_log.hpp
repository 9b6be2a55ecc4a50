// What safepoints tell about themselves: their events and statistics. The protocol, which is in
// safepoint.hpp, only fills in a SafepointRecord and says when a phase is over.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "vm/base/sync/mutex.hpp"
#include "vm/runtime/safepoint_statistics.hpp"

namespace cortado {

class JavaThread;

struct SafepointRecord {
  std::string_view operation;
  const JavaThread* requester = nullptr;
  std::span<JavaThread* const> threads;  // only its size may be used once the list has thawed
  int64_t id = 0;
  int threads_waited_for = 0;
  int64_t exceeded_limit = -1;  // the SafepointTimeoutDelay, if a thread was later than that
  std::string last_to_arrive;

  // On clock::now.
  int64_t start_time = 0;
  int64_t stopped_time = 0;
  int64_t end_time = 0;
  // Durations.
  int64_t cleanup_time = 0;
  int64_t operation_time = 0;
};

class SafepointLog {
 public:
  // The VM thread calls these, in this order.
  void begin(SafepointRecord& record) const;
  static void timed_out(SafepointRecord& record, int64_t limit);
  static void reached(SafepointRecord& record);
  static void cleaned_up(SafepointRecord& record, std::string_view task, int64_t duration);
  void end(const SafepointRecord& record);

  SafepointReport statistics();

 private:
  SafepointStatistics& statistics_of(std::string_view operation);

  int64_t last_end_time_ = clock::now();
  Mutex mutex_;
  SafepointReport report_;
};

}  // namespace cortado
