#include "vm/runtime/safepoint.hpp"

#include <utility>

#include "vm/base/flags.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

Safepoint::Safepoint() {
  add_cleanup_task("free the stacks of ended threads", os_thread::free_ended_stacks);
}

void Safepoint::run(std::string_view name, const JavaThread* requester,
                    FunctionRef<void()> operation) {
  SafepointRecord record{.operation = name, .requester = requester};
  record.threads = vm().threads->freeze();
  log_.begin(record);

  arm(record);
  wait(record);
  clean_up(record);
  operate(record, operation);
  disarm(record);

  vm().threads->thaw();
  log_.end(record);
}

void Safepoint::arm(SafepointRecord& record) {
  record.start_time = clock::now();
  vm_thread_parker_ = &Parker::current();
  for (JavaThread* thread : record.threads) {
    thread->poll_word |= poll_bits::safepoint;
    const ThreadState state = thread->state;
    thread->attendance.state_when_asked = state;
    if (is_safe(state)) continue;

    record.threads_waited_for++;
    still_running_++;
    thread->poll_word |= poll_bits::awaited;
    // It may have stopped in the meantime, too early to see that it should say so.
    if (is_safe(thread->state)) report_safe(*thread);
  }
}

void Safepoint::wait(SafepointRecord& record) {
  const Flags& flags = vm().flags;
  const int64_t limit = flags.SafepointTimeoutDelay * nanos_per_milli;
  if (!wait_for_arrivals(flags.SafepointTimeout ? record.start_time + limit : clock::forever)) {
    SafepointLog::timed_out(record, limit);
    wait_for_arrivals(clock::forever);
  }
  is_world_stopped_ = true;
  record.stopped_time = clock::now();
  SafepointLog::reached(record);
}

bool Safepoint::wait_for_arrivals(int64_t deadline) {
  // A thread that has a processor polls within a microsecond, far sooner than we could sleep.
  constexpr int spins = 100;
  for (int spin = 0; spin < spins && still_running_ > 0; spin++) __builtin_ia32_pause();

  while (still_running_ > 0) {
    if (!vm_thread_parker_->park(deadline)) return still_running_ == 0;
  }
  return true;
}

void Safepoint::clean_up(SafepointRecord& record) {
  const MutexLock lock(cleanup_mutex_);
  for (const CleanupTask& task : cleanup_tasks_) {
    const int64_t start = clock::now();
    task.action();
    SafepointLog::cleaned_up(record, task.name, clock::now() - start);
  }
}

void Safepoint::operate(SafepointRecord& record, FunctionRef<void()> operation) {
  const int64_t start = clock::now();
  operation();
  record.operation_time = clock::now() - start;
}

void Safepoint::disarm(SafepointRecord& record) {
  is_world_stopped_ = false;
  is_disarming_ = true;
  for (JavaThread* thread : record.threads) thread->poll_word &= ~poll_bits::safepoint;
  // Waking comes second, because a thread that wakes may take our processor.
  for (JavaThread* thread : record.threads) {
    if (thread->attendance.is_stopped) thread->wake();
  }
  is_disarming_ = false;
  record.end_time = clock::now();
}

void Safepoint::report_safe(JavaThread& thread) {
  // The thread and `arm` may both get here. Whichever clears the bit does the counting.
  if ((thread.poll_word.fetch_and(~poll_bits::awaited) & poll_bits::awaited) == 0) return;
  thread.attendance.arrival_time = clock::now();
  Parker* vm_thread = vm_thread_parker_;
  if (--still_running_ == 0) vm_thread->unpark();
}

void Safepoint::wait_until_over(JavaThread& thread) const {
  thread.attendance.is_stopped = true;
  while ((thread.poll_word & poll_bits::safepoint) != 0) Parker::current().park();
  thread.attendance.is_stopped = false;
  // On a busy machine, running on now would keep the VM thread from waking the others.
  constexpr int most_yields = 100;
  for (int yields = 0; yields < most_yields && is_disarming_; yields++) Parker::yield();
}

void Safepoint::add_cleanup_task(std::string name, std::function<void()> task) {
  const MutexLock lock(cleanup_mutex_);
  cleanup_tasks_.push_back({std::move(name), std::move(task)});
}

}  // namespace cortado
