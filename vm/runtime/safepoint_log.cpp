#include "vm/runtime/safepoint_log.hpp"

#include <algorithm>

#include "vm/base/format.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/safepoint.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

// "Race.count (Race.java:21)"
std::string describe_place(const JavaFrame& frame) {
  const Method& method = *frame.method;
  const Symbol* file = method.holder->source_file();
  const int line = method.line_at(frame.bci);
  if (method.access.is_native()) return format("{} (Native Method)", method.qualified_name());
  if (file == nullptr || line < 0) return format("{} (bci {})", method.qualified_name(), frame.bci);
  return format("{} ({}:{})", method.qualified_name(), file->view(), line);
}

// The newest frame that a stack trace would show.
std::string location_of(const JavaThread& thread) {
  std::string location = "(no Java frame)";
  if (!vm().engine) return location;
  vm().engine->walk_stack(thread, [&](const JavaFrame& frame) {
    const bool is_hidden = frame.method->is_hidden || frame.method->holder->is_hidden;
    if (!is_hidden) location = describe_place(frame);
    return is_hidden;
  });
  return location;
}

bool was_waited_for(const JavaThread& thread) {
  return !is_safe(thread.attendance.state_when_asked);
}

int64_t delay_of(const JavaThread& thread, const SafepointRecord& record) {
  return was_waited_for(thread) ? thread.attendance.arrival_time - record.start_time : 0;
}

std::string explain_attendance(const JavaThread& thread, const SafepointRecord& record) {
  const int64_t delay = delay_of(thread, record);
  switch (thread.attendance.state_when_asked) {
    case ThreadState::InJava: return format("waited for, {} ns; it had to reach a poll", delay);
    case ThreadState::InVm: return format("waited for, {} ns; it had to block or poll", delay);
    case ThreadState::InNative: return "not waited for; it is safe, and stops if it returns";
    case ThreadState::Blocked: break;
  }
  if (&thread == record.requester) return "not waited for; it asked, and waits for the VM thread";
  return "not waited for; it is safe, and cannot resume until the safepoint ends";
}

void post_attendance(const JavaThread& thread, const SafepointRecord& record) {
  const int64_t delay = delay_of(thread, record);
  CORTADO_POST(SafepointThread, .id = record.id, .thread = thread.name(),
               .state = describe(thread.attendance.state_when_asked),
               .location = location_of(thread), .was_waited_for = was_waited_for(thread),
               .delay = delay, .reason = explain_attendance(thread, record));
  if (record.exceeded_limit >= 0 && delay > record.exceeded_limit) {
    CORTADO_POST(SafepointLateArrival, .id = record.id, .thread = thread.name(),
                 .location = location_of(thread), .delay = delay);
  }
}

// If nobody had to be waited for, the last thread to stop was the one that asked.
std::string describe_last_to_arrive(const SafepointRecord& record) {
  const JavaThread* last = record.requester;
  int64_t longest_delay = -1;
  for (const JavaThread* thread : record.threads) {
    if (was_waited_for(*thread) && delay_of(*thread, record) > longest_delay) {
      last = thread;
      longest_delay = delay_of(*thread, record);
    }
  }
  return last == nullptr ? "none" : format("\"{}\" at {}", last->name(), location_of(*last));
}

void add_to(SafepointStatistics& sums, const SafepointRecord& record) {
  const int64_t reaching = record.stopped_time - record.start_time;
  const int64_t total = record.end_time - record.start_time;
  sums.count++;
  sums.total_time += total;
  sums.reaching_time += reaching;
  sums.cleanup_time += record.cleanup_time;
  sums.operation_time += record.operation_time;
  sums.max_total_time = std::max(sums.max_total_time, total);
  sums.max_reaching_time = std::max(sums.max_reaching_time, reaching);
  sums.max_operation_time = std::max(sums.max_operation_time, record.operation_time);
  sums.threads_waited_for += record.threads_waited_for;
  sums.threads_already_safe += std::ssize(record.threads) - record.threads_waited_for;
  if (record.exceeded_limit >= 0) sums.timeouts++;
}

}  // namespace

// Reading a thread's name is safe before the world has stopped: only this thread moves objects.
void SafepointLog::begin(SafepointRecord& record) const {
  record.id = report_.total.count + 1;
  CORTADO_POST(SafepointBegin, .id = record.id, .operation = record.operation,
               .requester = record.requester == nullptr ? "the VM" : record.requester->name(),
               .thread_count = std::ssize(record.threads));
}

void SafepointLog::timed_out(SafepointRecord& record, int64_t limit) {
  record.exceeded_limit = limit;
  for (const JavaThread* thread : record.threads) {
    if ((thread->poll_word & poll_bits::awaited) == 0) continue;
    CORTADO_POST(SafepointTimeout, .id = record.id, .operation = record.operation,
                 .thread = thread->name(), .state = describe(thread->attendance.state_when_asked),
                 .limit = limit);
  }
}

void SafepointLog::reached(SafepointRecord& record) {
  if (is_enabled(EventId::SafepointThread) || record.exceeded_limit >= 0) {
    for (const JavaThread* thread : record.threads) post_attendance(*thread, record);
  }
  if (is_enabled(EventId::SafepointEnd)) record.last_to_arrive = describe_last_to_arrive(record);
}

void SafepointLog::cleaned_up(SafepointRecord& record, std::string_view task, int64_t duration) {
  record.cleanup_time += duration;
  CORTADO_POST(SafepointCleanup, .id = record.id, .task = task, .duration = duration);
}

void SafepointLog::end(const SafepointRecord& record) {
  CORTADO_POST(SafepointEnd, .id = record.id, .operation = record.operation,
               .since_last = record.start_time - last_end_time_,
               .reaching = record.stopped_time - record.start_time, .cleanup = record.cleanup_time,
               .at_safepoint = record.end_time - record.stopped_time - record.cleanup_time,
               .total = record.end_time - record.start_time,
               .threads_waited_for = record.threads_waited_for,
               .thread_count = std::ssize(record.threads), .last_to_arrive = record.last_to_arrive,
               .start = record.start_time, .operation_time = record.operation_time,
               .requester = record.requester);
  last_end_time_ = record.end_time;

  const MutexLock lock(mutex_);
  add_to(report_.total, record);
  add_to(statistics_of(record.operation), record);
}

SafepointStatistics& SafepointLog::statistics_of(std::string_view operation) {
  for (OperationStatistics& row : report_.operations) {
    if (row.name == operation) return row.statistics;
  }
  report_.operations.push_back({.name = std::string(operation)});
  return report_.operations.back().statistics;
}

SafepointReport SafepointLog::statistics() {
  const MutexLock lock(mutex_);
  return report_;
}

SafepointReport safepoint_statistics() { return vm().vm_thread->safepoint().log().statistics(); }

}  // namespace cortado
