// The caller of every function here has the turn, unless its comment says otherwise.
#include "vm/seeded/scheduler.hpp"

#include <algorithm>
#include <utility>

#include "vm/base/events.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

// A lone turn is one that begins while no other thread is Ready. It still ends now and then, so
// that external events are handled.
constexpr int64_t lone_turn_length = 1 << 18;

// Handing the processor to another thread is work too, or a sleeper would wait for millions of
// switches between two threads that wake one another.
constexpr int64_t switch_nanos = 1000;

// A later deadline never comes, which keeps the clocks from overflowing.
constexpr int64_t end_of_time = nanos_per_second * 3600 * 24 * 365 * 200;

constexpr auto deadline_of = &ScheduledThread::deadline;

// Made before the thread's other thread_locals, so that it has the turn while those are destroyed.
struct EndOfThread {
  ~EndOfThread() {
    if (Scheduler::caller() == nullptr) Scheduler::get().come_back();
    Scheduler::get().end();
  }
};

}  // namespace

Scheduler::Scheduler(uint64_t seed, std::function<void()> report_stuck)
    : seed_(seed), report_stuck_(std::move(report_stuck)) {
  restart();
}

void Scheduler::start(uint64_t seed, std::function<void()> report_stuck) {
  Scheduler& self = *(instance_ = new Scheduler(seed, std::move(report_stuck)));
  // These two start before the host is replaced, so that they are not scheduled themselves.
  constexpr size_t stack_size = megabyte;
  if (!os_thread::start(stack_size, [&self] { self.idle(); }) ||
      !os_thread::start(stack_size, [&self] { self.watch_kept_turns(); })) {
    throw StartupError{"Could not start the threads of the scheduler. Raise `ulimit -u`."};
  }
  install_seeded_host();

  // The idler has the turn to begin with. Pass it on in the idler's name, to the only Ready thread.
  auto* first = new ScheduledThread{.name = "main"};
  self.add(*first);
  self.pass_turn(RunState::Waiting);
  self.begin(*first);
}

ScheduledThread* Scheduler::caller() {
  return own_thread_ != nullptr && own_thread_->has_turn ? own_thread_ : nullptr;
}

// Without the turn, the exact time would be a race with the thread that is counting ticks.
int64_t Scheduler::time() const {
  return caller() != nullptr ? exact_time() : time_of_last_switch_.load();
}

// Afterwards the draws do not depend on how many the JDK's boot has made.
void Scheduler::restart() {
  const int64_t seconds = (exact_time() + nanos_per_second - 1) / nanos_per_second;
  time_at_tick_zero_ = seconds * nanos_per_second;
  counted_until_ = turn_start_ = *running_->ticks_left = 0;
  for (ScheduledThread* thread : threads_) thread->ticks_used = 0;

  // Two streams, so that drawing an identity hash does not use up a choice of thread.
  RandomStream streams(seed_);
  choices_ = RandomStream(streams.next());
  entropy_ = RandomStream(streams.next());
  constexpr int fewest_bits = 4;
  constexpr int spread = 14;
  first_turn_bits_ = fewest_bits + static_cast<int>(choices_.below(spread));
  contested_turns_ = 0;
  if (sample_period_ != 0) next_sample_ = sample_period_;
  begin_turn();
  if (observer_ != nullptr) observer_->restarted();
}

// Turns.

// Bugs show when turns are short, but a switch costs as much as thousands of bytecodes. So every
// order of magnitude is equally likely: many turns are short, and the few long ones pay for them.
// The longest differs by seed at first, and grows for a program that keeps switching.
int64_t Scheduler::draw_turn_length() {
  constexpr int64_t most_bits = 20;
  constexpr int64_t turns_per_doubling = 128;
  const int64_t bits =
      std::min(first_turn_bits_ + contested_turns_++ / turns_per_doubling, most_bits);
  const int64_t magnitude = int64_t{1} << choices_.below(bits);
  return magnitude + choices_.below(magnitude);
}

// Decides how long the running thread may go on. A length is drawn only if another thread is Ready.
void Scheduler::begin_turn() {
  if (running_->is_unobtrusive) {
    is_alone_ = false;
    return end_turn_at(tick());
  }
  is_alone_ = ready_.empty();
  int64_t length = is_alone_ || has_priority(*running_) ? lone_turn_length : draw_turn_length();
  // Sleepers are woken only between turns, so the turn must not last beyond the next deadline.
  if (!sleepers_.empty())
    length = std::clamp<int64_t>(sleepers_.front()->deadline - exact_time(), 1, length);
  end_turn_at(tick() + length);
}

// Another thread may have become Ready. Draw a length after all, or it would wait out the long lone
// turn, and races just after a start or an unpark would never show.
void Scheduler::end_lone_turn() {
  if (is_alone_ && !ready_.empty() && chosen_ == nullptr) begin_turn();
}

// The thread counts `ticks_left` down by itself, and calls in at 0. It gets fewer ticks than its
// turn has if a sample is due sooner, and none while bytecodes are watched, so it asks before each
// one. `counted_until_` moves by the same amount, which keeps tick() as it was.
void Scheduler::end_turn_at(int64_t end) {
  const int64_t now = tick();
  turn_end_ = end;
  counted_until_ = is_watching_ ? now : std::min(end, std::max(now, next_sample_));
  *running_->ticks_left = counted_until_ - now;
}

void Scheduler::watch_bytecodes(bool is_on) {
  is_watching_ = is_on;
  end_turn_at(turn_end_);
}

void Scheduler::sample_every(int64_t ticks) {
  sample_period_ = ticks;
  next_sample_ = ticks == 0 ? clock::forever : tick() + ticks;
  end_turn_at(turn_end_);
}

bool Scheduler::take_due_sample() {
  if (tick() < next_sample_) return false;
  sample_every(sample_period_);
  return true;
}

bool Scheduler::run_next(ScheduledThread& thread) {
  if (thread.state != RunState::Ready) return thread.state == RunState::Running;
  chosen_ = &thread;
  end_turn_at(tick());
  return true;
}

bool Scheduler::end_turn_if_over() {
  if (tick() < turn_end_) return false;
  if (observer_ != nullptr) observer_->turn_ending();
  switch_away(RunState::Ready);
  return true;
}

void Scheduler::spend(int64_t ticks) {
  if (observer_ != nullptr) observer_->thread_changed(*running_);
  while (ticks > 0) {
    const int64_t start = exact_time();
    *running_->ticks_left -= std::clamp<int64_t>(turn_end_ - tick(), 0, ticks);
    end_turn_if_over();
    ticks -= exact_time() - start;
  }
}

// Only shortens the turn. The caller is in the middle of C++ code that does not expect a switch,
// which comes when Java code next finds no tick left.
void Scheduler::take_time(int64_t nanos) {
  pass_time(nanos);
  if (!sleepers_.empty() && sleepers_.front()->deadline <= exact_time()) end_turn_at(tick());
}

// A turn of such work could last very long in real time, so an external event ends it even if the
// work is free.
void Scheduler::take_time_for_work(int64_t nanos) {
  if (has_external_event_) end_turn_at(tick());
  if (nanos < least_timed_work_ || running_->is_unobtrusive) return;
  end_turn_at(std::max(tick(), turn_end_ - nanos));
  take_time(nanos);
}

// Yielding takes time, or a loop of free code that yields would never see a sleeper wake.
void Scheduler::yield() {
  constexpr int64_t yield_nanos = 1000;
  pass_time(yield_nanos);
  switch_away(RunState::Ready);
}

void Scheduler::let_others_settle() {
  constexpr int most_turns = 10'000;
  for (int turn = 0; turn < most_turns && !ready_.empty(); turn++) {
    chosen_ = ready_.front();
    switch_away(RunState::Ready);
  }
}

// Switching.

void Scheduler::set_state(ScheduledThread& thread, RunState state) {
  int& outside_count = outside_counts_[static_cast<size_t>(thread.outside_reason)];
  if (thread.state == RunState::Outside) outside_count--;
  if (state == RunState::Outside) outside_count++;
  thread.state = state;
  if (observer_ != nullptr && &thread != &idler_) observer_->thread_changed(thread);
}

// Keeps the lists true: a Ready thread is in exactly one of the two queues, and is no sleeper.
void Scheduler::make_ready(ScheduledThread& thread) {
  if (thread.deadline != clock::forever) {
    const auto from = std::ranges::lower_bound(sleepers_, thread.deadline, {}, deadline_of);
    sleepers_.erase(std::find(from, sleepers_.end(), &thread));
    thread.deadline = clock::forever;
  }
  if (thread.is_unobtrusive) {
    unobtrusive_.push_back(thread);
  } else {
    ready_.push_back(&thread);
  }
  set_state(thread, RunState::Ready);
}

bool Scheduler::has_priority(const ScheduledThread& thread) const {
  return thread.is_urgent && exact_time() < urgent_until_;
}

// Takes the next thread out of its queue. In order of preference: an unobtrusive one, the stepper's
// choice, one that is handling a signal, and else a random one.
ScheduledThread& Scheduler::pick() {
  if (ScheduledThread* thread = unobtrusive_.first()) {
    unobtrusive_.remove(*thread);
    if (chosen_ == thread) chosen_ = nullptr;
    return *thread;
  }
  if (ready_.empty() && !skip_to_next_deadline()) return idler_;
  auto place = ready_.end();
  if (chosen_ != nullptr) {
    place = std::ranges::find(ready_, std::exchange(chosen_, nullptr));
  } else if (exact_time() < urgent_until_) {
    place = std::ranges::find_if(ready_, &ScheduledThread::is_urgent);
  }
  // The order of `ready_` follows from the schedule so far, so the same draw gives the same thread.
  if (place == ready_.end())
    place = ready_.begin() + (ready_.size() > 1 ? choices_.below(std::ssize(ready_)) : 0);
  ScheduledThread& thread = **place;
  ready_.erase(place);
  return thread;
}

// Leaves the running thread in `state`, and hands the turn on. The turn is gone afterwards, even if
// the same thread is picked again, so the caller must await it before it touches the VM.
void Scheduler::pass_turn(RunState state) {
  ScheduledThread& self = *running_;
  const int64_t now = tick();
  self.ticks_used += now - std::exchange(turn_start_, now);
  if (state == RunState::Ready) {
    make_ready(self);
  } else {
    set_state(self, state);
  }
  // Everyone who could run must be Ready before the choice.
  handle_external_events();
  wake_sleepers();

  ScheduledThread& next = pick();
  time_of_last_switch_ = time_at_tick_zero_ + now;
  running_ = &next;
  // tick() now reads the next thread's counter, and must still give `now`.
  counted_until_ = now;
  *next.ticks_left = 0;
  begin_turn();
  set_state(next, RunState::Running);
  // Opening the gate comes last: from then on the next thread runs, and the scheduler is its own.
  if (&self == own_thread_) self.has_turn = false;
  next.gate.unpark_in_os();
}

// Gives up the turn, and returns when the caller has it again.
void Scheduler::switch_away(RunState state) {
  ScheduledThread& self = *running_;
  if (state == RunState::Ready) {
    handle_external_events();
    wake_sleepers();
    // With nobody else to run, save the trip through the gate.
    if (ready_.empty() && unobtrusive_.first() == nullptr) return begin_turn();
  }
  pass_turn(state);
  await_turn(self);
}

// Called without the turn. The gate keeps its permit, so it may be opened before the thread sleeps.
void Scheduler::await_turn(ScheduledThread& self) {
  self.gate.sleep_until_permitted();
  self.has_turn = true;
  if (&self != &idler_) announce_turn(self);
}

void Scheduler::announce_turn(const ScheduledThread& self) {
  if (std::exchange(last_to_run_, self.id) == self.id) return;
  CORTADO_POST(ThreadSwitch, .os_id = self.id, .at_tick = tick(), .length = turn_end_ - tick(),
               .others_ready = std::ssize(ready_));
}

// Waiting.

// The same contract as a real park: returns false if the deadline came before the permit. Nobody
// else runs between the test of the permit and the switch, so no wake-up by a thread can be lost.
bool Scheduler::park(Parker& parker, int64_t deadline) {
  if (parker.take_permit()) return true;
  ScheduledThread& self = *running_;
  if (!self.is_housekeeper) take_time_for_work(switch_nanos);
  self.parker = &parker;
  parker.waiter_ = &self;
  if (deadline > end_of_time) deadline = clock::forever;
  self.deadline = deadline;
  // Behind all equal deadlines, so that those wake in the order in which they parked.
  if (deadline != clock::forever)
    sleepers_.insert(std::ranges::upper_bound(sleepers_, deadline, {}, deadline_of), &self);
  switch_away(RunState::Waiting);
  parker.waiter_ = nullptr;
  return parker.take_permit();
}

// The permit is already set. The woken thread only becomes Ready, and the caller keeps the turn.
void Scheduler::unparked(const Parker& parker) {
  if (parker.waiter_ == nullptr || parker.waiter_->state != RunState::Waiting) return;
  make_ready(*parker.waiter_);
  end_lone_turn();
}

void Scheduler::wake_sleepers() {
  while (!sleepers_.empty() && sleepers_.front()->deadline <= exact_time())
    make_ready(*sleepers_.front());
}

const ScheduledThread* Scheduler::first_sleeper_that_matters() const {
  const auto sleeper = std::ranges::find(sleepers_, false, &ScheduledThread::is_housekeeper);
  return sleeper == sleepers_.end() ? nullptr : *sleeper;
}

// Nobody is Ready, so nothing can happen before the next deadline. Housekeepers do not count: they
// always have another deadline, and the clock of a deadlocked program would jump on for ever.
bool Scheduler::skip_to_next_deadline() {
  const ScheduledThread* sleeper = first_sleeper_that_matters();
  if (sleeper == nullptr || follows_real_time()) return false;
  pass_time(sleeper->deadline - exact_time());
  wake_sleepers();
  return true;
}

// Threads that come and go.

// The parent does this, and not the new thread, whose real speed would then decide its place.
void Scheduler::add(ScheduledThread& thread) {
  threads_.push_back(&thread);
  ready_.reserve(threads_.capacity());
  sleepers_.reserve(threads_.capacity());
  thread.is_urgent = has_priority(*running_);
  thread.id = ++last_id_;
  make_ready(thread);
  end_lone_turn();
}

// Called without the turn, as the new thread's first step.
void Scheduler::begin(ScheduledThread& self) {
  static thread_local const EndOfThread end_of_thread;
  own_thread_ = &self;
  await_turn(self);
}

void Scheduler::end() {
  // The first thread ends only if the VM failed to start. The launcher says why, and exits.
  if (running_ == threads_.front()) return go_outside(OutsideReason::Other);
  threads_.erase(std::ranges::lower_bound(threads_, running_->id, {}, &ScheduledThread::id));
  pass_turn(RunState::Ended);
  own_thread_ = nullptr;
}

// The count moves to the new place, so tick() does not change.
void Scheduler::bind(JavaThread* java, int64_t* ticks_left) {
  if (ticks_left == nullptr) ticks_left = &running_->own_ticks_left;
  *ticks_left = *running_->ticks_left;
  running_->ticks_left = ticks_left;
  running_->java = java;
  running_->is_housekeeper = java == nullptr;
}

void Scheduler::note_change_of(const JavaThread& java) const {
  if (observer_ == nullptr) return;
  const auto thread = std::ranges::find(threads_, &java, &ScheduledThread::java);
  if (thread != threads_.end()) observer_->thread_changed(**thread);
}

}  // namespace cortado
