#include "vm/seeded/scheduler.hpp"

#include <algorithm>
#include <utility>

#include "vm/base/events.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

// A thread with no rival still ends its turn now and then, to hear the news.
constexpr int64_t lone_turn_length = 1 << 18;

// Handing the processor to another thread is work too, or a sleeper would wait for millions of
// switches between two threads that wake one another.
constexpr int64_t switch_nanos = 1000;

// After a signal, the threads that handle it go first for this long. Ctrl-C would otherwise have to
// compete with the program for each of the many short turns that shutting down takes.
constexpr int64_t urgent_nanos = 50 * nanos_per_milli;

// A later deadline never comes, which keeps the clocks from overflowing.
constexpr int64_t end_of_time = nanos_per_second * 3600 * 24 * 365 * 200;

constexpr auto deadline_of = &ScheduledThread::deadline;

thread_local ScheduledThread* own_thread = nullptr;

// Made before the thread's other thread_locals, so that it has the turn while those are destroyed.
struct LastWords {
  ~LastWords() {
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
  constexpr size_t stack_size = megabyte;
  if (!os_thread::start(stack_size, [&self] { self.idle(); }) ||
      !os_thread::start(stack_size, [&self] { self.watch_kept_turns(); })) {
    throw StartupError{"Could not start the threads of the scheduler. Raise `ulimit -u`."};
  }
  detail::is_seeded = true;

  auto* first = new ScheduledThread{.name = "main"};
  self.add(*first);
  self.pass_turn(RunState::Waiting);
  self.begin(*first);
}

ScheduledThread* Scheduler::caller() {
  return own_thread != nullptr && own_thread->has_turn ? own_thread : nullptr;
}

int64_t Scheduler::time() const {
  return caller() != nullptr ? exact_time() : time_of_last_switch_.load();
}

void Scheduler::restart() {
  const int64_t seconds = (exact_time() + nanos_per_second - 1) / nanos_per_second;
  time_at_tick_zero_ = seconds * nanos_per_second;
  counted_until_ = turn_start_ = *running_->ticks_left = 0;
  for (ScheduledThread* thread : threads_) thread->ticks_used = 0;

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

void Scheduler::begin_turn() {
  if (running_->is_unobtrusive) {
    is_alone_ = false;
    return end_turn_at(tick());
  }
  is_alone_ = ready_.empty();
  int64_t length = is_alone_ || has_priority(*running_) ? lone_turn_length : draw_turn_length();
  if (!sleepers_.empty())
    length = std::clamp<int64_t>(sleepers_.front()->deadline - exact_time(), 1, length);
  end_turn_at(tick() + length);
}

void Scheduler::meet_rival() {
  if (is_alone_ && !ready_.empty() && chosen_ == nullptr) begin_turn();
}

// While bytecodes are watched the thread is lent no ticks, so it asks before each one.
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

void Scheduler::take_time(int64_t nanos) {
  pass_time(nanos);
  if (!sleepers_.empty() && sleepers_.front()->deadline <= exact_time()) end_turn_at(tick());
}

// A turn of such work could last very long in real time, so news ends it even if the work is free.
void Scheduler::take_time_for_work(int64_t nanos) {
  if (has_news_) end_turn_at(tick());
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
  int& outside_count = outside_counts_[static_cast<size_t>(thread.errand)];
  if (thread.state == RunState::Outside) outside_count--;
  if (state == RunState::Outside) outside_count++;
  thread.state = state;
  if (observer_ != nullptr && &thread != &idler_) observer_->thread_changed(thread);
}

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
  if (place == ready_.end())
    place = ready_.begin() + (ready_.size() > 1 ? choices_.below(std::ssize(ready_)) : 0);
  ScheduledThread& thread = **place;
  ready_.erase(place);
  return thread;
}

// The turn is gone afterwards, even if the same thread is picked again.
void Scheduler::pass_turn(RunState state) {
  ScheduledThread& self = *running_;
  const int64_t now = tick();
  self.ticks_used += now - std::exchange(turn_start_, now);
  state == RunState::Ready ? make_ready(self) : set_state(self, state);
  take_in_news();
  wake_sleepers();

  ScheduledThread& next = pick();
  time_of_last_switch_ = time_at_tick_zero_ + now;
  running_ = &next;
  counted_until_ = now;
  *next.ticks_left = 0;
  begin_turn();
  set_state(next, RunState::Running);
  if (&self == own_thread) self.has_turn = false;
  next.gate.unpark_in_os();
}

void Scheduler::switch_away(RunState state) {
  ScheduledThread& self = *running_;
  if (state == RunState::Ready) {
    take_in_news();
    wake_sleepers();
    if (ready_.empty() && unobtrusive_.first() == nullptr) return begin_turn();
  }
  pass_turn(state);
  await_turn(self);
}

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

bool Scheduler::park(Parker& parker, int64_t deadline) {
  if (parker.take_permit()) return true;
  ScheduledThread& self = *running_;
  if (!self.is_housekeeper) take_time_for_work(switch_nanos);
  self.parker = &parker;
  parker.waiter_ = &self;
  if (deadline > end_of_time) deadline = clock::forever;
  self.deadline = deadline;
  if (deadline != clock::forever)
    sleepers_.insert(std::ranges::upper_bound(sleepers_, deadline, {}, deadline_of), &self);
  switch_away(RunState::Waiting);
  parker.waiter_ = nullptr;
  return parker.take_permit();
}

void Scheduler::unparked(const Parker& parker) {
  if (parker.waiter_ == nullptr || parker.waiter_->state != RunState::Waiting) return;
  make_ready(*parker.waiter_);
  meet_rival();
}

void Scheduler::wake_sleepers() {
  while (!sleepers_.empty() && sleepers_.front()->deadline <= exact_time())
    make_ready(*sleepers_.front());
}

const ScheduledThread* Scheduler::first_sleeper_that_matters() const {
  const auto sleeper = std::ranges::find(sleepers_, false, &ScheduledThread::is_housekeeper);
  return sleeper == sleepers_.end() ? nullptr : *sleeper;
}

bool Scheduler::skip_to_next_deadline() {
  const ScheduledThread* sleeper = first_sleeper_that_matters();
  if (sleeper == nullptr || follows_real_time()) return false;
  pass_time(sleeper->deadline - exact_time());
  wake_sleepers();
  return true;
}

// Threads that come and go.

void Scheduler::add(ScheduledThread& thread) {
  threads_.push_back(&thread);
  ready_.reserve(threads_.capacity());
  sleepers_.reserve(threads_.capacity());
  thread.is_urgent = has_priority(*running_);
  thread.id = ++last_id_;
  make_ready(thread);
  meet_rival();
}

void Scheduler::begin(ScheduledThread& self) {
  static thread_local const LastWords last_words;
  own_thread = &self;
  await_turn(self);
}

void Scheduler::end() {
  // The first thread ends only if the VM failed to start. The launcher says why, and exits.
  if (running_ == threads_.front()) return go_outside(Errand::Other);
  threads_.erase(std::ranges::lower_bound(threads_, running_->id, {}, &ScheduledThread::id));
  pass_turn(RunState::Ended);
  own_thread = nullptr;
}

void Scheduler::adopt_caller() {
  static thread_local ScheduledThread self;
  has_met_stranger_ = true;
  for (ScheduledThread* none = nullptr; !stranger_.compare_exchange_strong(none, &self);) {
    none = nullptr;
    Parker::yield();
  }
  post_news();
  begin(self);
}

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

// The world outside.

void Scheduler::go_outside(Errand errand) {
  running_->errand = errand;
  if (errand != Errand::Unknown || has_met_stranger_) return pass_turn(RunState::Outside);
  time_of_last_switch_ = exact_time();
  running_->has_turn = false;
  running_->kept_turn = ++turns_kept_;
  kept_turn_ = running_->kept_turn;
}

void Scheduler::come_back() {
  if (own_thread == nullptr) return adopt_caller();
  if (int64_t kept = std::exchange(own_thread->kept_turn, 0);
      kept != 0 && kept_turn_.compare_exchange_strong(kept, 0)) {
    own_thread->has_turn = true;
    return;
  }
  own_thread->wants_in = true;
  post_news();
  await_turn(*own_thread);
}

// Runs on a thread that is not scheduled.
void Scheduler::watch_kept_turns() {
  Parker alarm;
  for (int64_t seen = 0;; seen = kept_turn_) {
    alarm.park_in_os(clock::real_now() + nanos_per_second);
    if (seen != 0 && kept_turn_.compare_exchange_strong(seen, 0)) pass_turn(RunState::Outside);
  }
}

void Scheduler::post_news() {
  has_news_ = true;
  news_bell_.unpark_in_os();
}

void Scheduler::take_in_news() {
  if (!has_news_ || !has_news_.exchange(false)) return;
  if (ScheduledThread* stranger = stranger_.exchange(nullptr)) add(*stranger);
  for (ScheduledThread* thread : threads_) {
    const bool is_back = thread->state == RunState::Outside && thread->wants_in.exchange(false);
    const bool is_woken = thread->state == RunState::Waiting && thread->parker->has_permit();
    if (is_woken) {
      thread->is_urgent = true;
      urgent_until_ = exact_time() + urgent_nanos;
    }
    if (is_back || is_woken) make_ready(*thread);
  }
}

// Otherwise every timeout would expire before the world outside could answer.
bool Scheduler::follows_real_time() const {
  return is_anyone_outside(Errand::Other) || is_anyone_outside(Errand::Unknown) ||
         (first_sleeper_that_matters() != nullptr && is_anyone_outside(Errand::Input));
}

void Scheduler::wait_for_news() {
  const int64_t start = clock::real_now();
  int64_t limit = clock::forever;
  if (!sleepers_.empty() && follows_real_time())
    limit = start + (sleepers_.front()->deadline - exact_time());
  if (!has_news_) news_bell_.park_in_os(limit);
  if (follows_real_time()) pass_time(clock::real_now() - start);
}

// A thread that native code started is unknown here until it attaches.
bool Scheduler::wait_for_strangers() {
  const int64_t limit = clock::real_now() + nanos_per_second;
  while (expects_strangers_ && !has_news_ && news_bell_.park_in_os(limit)) {
  }
  return has_news_;
}

void Scheduler::idle() {
  own_thread = &idler_;
  for (await_turn(idler_);; switch_away(RunState::Waiting)) {
    if (has_news_) continue;
    if (is_anyone_outside(Errand::Input) || follows_real_time()) {
      if (observer_ != nullptr) observer_->idling();
      if (ready_.empty()) wait_for_news();
      continue;
    }
    if (wait_for_strangers()) continue;
    if (observer_ != nullptr) observer_->stuck();
    if (ready_.empty()) report_stuck_();
  }
}

void take_virtual_time(int64_t nanos) {
  if (Scheduler::caller() != nullptr) Scheduler::get().take_time(nanos);
}

void take_time_for_work(int64_t nanos) {
  if (Scheduler::caller() != nullptr) Scheduler::get().take_time_for_work(nanos);
}

OutsideScope::OutsideScope(Errand errand) : had_turn_(Scheduler::caller() != nullptr) {
  if (had_turn_) Scheduler::get().go_outside(errand);
}

OutsideScope::~OutsideScope() {
  if (had_turn_) Scheduler::get().come_back();
}

}  // namespace cortado
