#include "vm/runtime/safepoint.hpp"

#include <utility>

#include "vm/base/flags.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/sync/fences.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

Safepoint::Safepoint() {
  add_cleanup_task("free the stacks of ended threads", os_thread::free_ended_stacks);
}

// The whole protocol. The phases follow, in this order.
void Safepoint::run(std::string_view name, const JavaThread* requester,
                    FunctionRef<void()> operation) {
  SafepointRecord record{.operation = name, .requester = requester};
  // No thread may join or leave the list until `thaw`. One that joined now would not have been
  // asked to stop.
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

// Asks every thread to stop, and counts those that are not safe yet.
void Safepoint::arm(SafepointRecord& record) {
  record.start_time = clock::now();
  vm_thread_parker_ = &Parker::current();
  for (JavaThread* thread : record.threads) {
    // A thread that is running now counts as waited for, however soon it stops.
    thread->attendance.state_when_asked = thread->state;
    thread->poll_word |= poll_bits::safepoint;
  }
  rare_fence();
  for (JavaThread* thread : record.threads) {
    // But "safe" counts only if it is read after the write: the left column of the table in the
    // header. Otherwise the thread could have woken, found its poll word clear, and run on.
    ThreadState& state = thread->attendance.state_when_asked;
    if (is_safe(state)) state = thread->state;
    if (is_safe(state)) continue;

    record.threads_waited_for++;
    // The count goes up before the thread is told to count down, so it is never negative.
    still_running_++;
    thread->poll_word |= poll_bits::awaited;
    // It may have stopped in the meantime, too early to see that it should say so.
    if (is_safe(thread->state)) report_safe(*thread);
  }
}

// Returns when the last thread has arrived. From then on the invariant holds.
void Safepoint::wait(SafepointRecord& record) {
  const Flags& flags = vm().flags;
  const int64_t limit = flags.SafepointTimeoutDelay * nanos_per_milli;
  // A timeout only names the late threads in the log. We cannot go on without them.
  if (!wait_for_arrivals(flags.SafepointTimeout ? record.start_time + limit : clock::forever)) {
    SafepointLog::timed_out(record, limit);
    wait_for_arrivals(clock::forever);
  }
  is_world_stopped_ = true;
  record.stopped_time = clock::now();
  SafepointLog::reached(record);
}

// Returns false if the deadline came first.
bool Safepoint::wait_for_arrivals(int64_t deadline) {
  // A thread that has a processor polls within a microsecond, far sooner than we could sleep.
  constexpr int spins = 100;
  for (int spin = 0; spin < spins && still_running_ > 0; spin++) __builtin_ia32_pause();

  while (still_running_ > 0) {
    if (!vm_thread_parker_->park(deadline)) return still_running_ == 0;
  }
  return true;
}

// The world is stopped anyway, so other subsystems use the chance: the sweeper reads the stacks,
// and NMT gathers its records.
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

// Lets the threads go, and wakes those that parked in wait_until_over. One that stayed asleep or in
// native code the whole time never noticed the safepoint.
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

// The rest runs on a Java thread. Here it has just become safe, and counts itself as arrived if the
// VM thread is waiting for it.
void Safepoint::report_safe(JavaThread& thread) {
  // The thread and `arm` may both get here. Whichever clears the bit does the counting.
  if ((thread.poll_word.fetch_and(~poll_bits::awaited) & poll_bits::awaited) == 0) return;
  thread.attendance.arrival_time = clock::now();
  Parker* vm_thread = vm_thread_parker_;
  if (--still_running_ == 0) vm_thread->unpark();
}

void Safepoint::wait_until_over(JavaThread& thread) const {
  // The same rule once more: this thread sets `is_stopped` and then reads its poll word, while
  // `disarm` clears the poll word and then reads `is_stopped`. So no thread is left asleep.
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
