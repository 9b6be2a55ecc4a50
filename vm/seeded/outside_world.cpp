// Where the Scheduler meets what it cannot schedule: system calls that block, signals, and threads
// that native code starts. Each of them reaches the run as an external event.
//
// When no thread is Ready and the clock may not jump, the *idler* gets the turn. It waits for such
// an event, or finds that none can come: then the run is stuck.
#include <utility>

#include "vm/base/units.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado {
namespace {

// After a signal, the threads that handle it go first for this long. Ctrl-C would otherwise have to
// compete with the program for each of the many short turns that shutting down takes.
constexpr int64_t urgent_nanos = 50 * nanos_per_milli;

}  // namespace

// Giving up the turn lets real time decide when the thread is Ready again. The program's own native
// code seldom blocks, so the turn is kept for it and the run still repeats. That ends once native
// code has a thread of its own here, which it may well be waiting for.
void Scheduler::go_outside(OutsideReason reason) {
  running_->outside_reason = reason;
  if (reason != OutsideReason::Unknown || has_native_threads_) return pass_turn(RunState::Outside);
  time_of_last_switch_ = exact_time();
  running_->has_turn = false;
  running_->kept_turn = ++turns_kept_;
  kept_turn_ = running_->kept_turn;
}

void Scheduler::come_back() {
  if (own_thread_ == nullptr) return adopt_caller();
  // The turn is still this thread's, unless the watchdog has taken it meanwhile.
  if (int64_t kept = std::exchange(own_thread_->kept_turn, 0);
      kept != 0 && kept_turn_.compare_exchange_strong(kept, 0)) {
    own_thread_->has_turn = true;
    return;
  }
  own_thread_->has_returned = true;
  post_external_event();
  await_turn(*own_thread_);
}

// Without the turn the caller may not add itself. It leaves its record in a slot that holds one,
// for the thread with the turn to find.
void Scheduler::adopt_caller() {
  static thread_local ScheduledThread self;
  has_native_threads_ = true;
  for (ScheduledThread* none = nullptr; !attaching_thread_.compare_exchange_strong(none, &self);) {
    none = nullptr;
    Parker::yield();
  }
  post_external_event();
  begin(self);
}

// The watchdog, on a thread that is not scheduled. A turn that it finds kept twice running belongs
// to a native call that blocks after all. It passes that turn on, or nobody would ever run again.
void Scheduler::watch_kept_turns() {
  Parker alarm;
  for (int64_t seen = 0;; seen = kept_turn_) {
    alarm.park_in_os(clock::real_now() + nanos_per_second);
    if (seen != 0 && kept_turn_.compare_exchange_strong(seen, 0)) pass_turn(RunState::Outside);
  }
}

void Scheduler::post_external_event() {
  has_external_event_ = true;
  idler_alarm_.unpark_in_os();
}

// An event does not say what happened, so look at every thread. The flag is cleared first: an event
// that comes during the search sets it again, and is not lost.
void Scheduler::handle_external_events() {
  if (!has_external_event_ || !has_external_event_.exchange(false)) return;
  if (ScheduledThread* thread = attaching_thread_.exchange(nullptr)) add(*thread);
  for (ScheduledThread* thread : threads_) {
    const bool is_back = thread->state == RunState::Outside && thread->has_returned.exchange(false);
    // An unpark by the thread with the turn would have made it Ready, so this came from outside.
    const bool is_woken = thread->state == RunState::Waiting && thread->parker->has_permit();
    if (is_woken) {
      thread->is_urgent = true;
      urgent_until_ = exact_time() + urgent_nanos;
    }
    if (is_back || is_woken) make_ready(*thread);
  }
}

// Whether the clock of an idle run must keep pace with the real one, and may not jump.
// Otherwise every timeout would expire before the world outside could answer.
bool Scheduler::follows_real_time() const {
  return is_anyone_outside(OutsideReason::Other) || is_anyone_outside(OutsideReason::Unknown) ||
         (first_sleeper_that_matters() != nullptr && is_anyone_outside(OutsideReason::Input));
}

void Scheduler::wait_for_external_event() {
  const int64_t start = clock::real_now();
  int64_t limit = clock::forever;
  if (!sleepers_.empty() && follows_real_time())
    limit = start + (sleepers_.front()->deadline - exact_time());
  if (!has_external_event_) idler_alarm_.park_in_os(limit);
  if (follows_real_time()) pass_time(clock::real_now() - start);
}

// A thread that native code started is unknown here until it attaches. So it gets a second to do
// that before the run is called stuck.
bool Scheduler::wait_for_native_threads() {
  const int64_t limit = clock::real_now() + nanos_per_second;
  while (expects_native_threads_ && !has_external_event_ && idler_alarm_.park_in_os(limit)) {
  }
  return has_external_event_;
}

// Each round ends by offering the turn to the others, which also handles the external events.
void Scheduler::idle() {
  own_thread_ = &idler_;
  for (await_turn(idler_);; switch_away(RunState::Waiting)) {
    if (has_external_event_) continue;
    if (is_anyone_outside(OutsideReason::Input) || follows_real_time()) {
      if (observer_ != nullptr) observer_->idling();
      if (ready_.empty()) wait_for_external_event();
      continue;
    }
    if (wait_for_native_threads()) continue;
    if (observer_ != nullptr) observer_->stuck();
    if (ready_.empty()) report_stuck_();
  }
}

}  // namespace cortado
