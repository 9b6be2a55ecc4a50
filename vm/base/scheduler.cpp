#include "vm/base/scheduler.hpp"

#include <algorithm>
#include <utility>

#include "vm/base/events.hpp"
#include "vm/base/os_thread.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

// A thread with no rival still ends its turn now and then, to hear the news.
constexpr int64_t lone_turn_length = 1 << 18;

// A later deadline never comes, which keeps the clocks from overflowing.
constexpr int64_t end_of_time = nanos_per_second * 3600 * 24 * 365 * 200;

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
  is_alone_ = ready_count_ == 0;
  int64_t length = is_alone_ ? lone_turn_length : draw_turn_length();
  if (const ScheduledThread* sleeper = sleepers_.first()) {
    length = std::clamp<int64_t>(sleeper->deadline - exact_time(), 1, length);
  }
  end_turn_at(tick() + length);
}

void Scheduler::meet_rival() {
  if (is_alone_ && ready_count_ > 0 && chosen_ == nullptr) begin_turn();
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
  if (sleepers_.first() != nullptr && sleepers_.first()->deadline <= exact_time())
    end_turn_at(tick());
}

// Yielding takes time, or a loop of free code that yields would never see a sleeper wake.
void Scheduler::yield() {
  constexpr int64_t yield_nanos = 1000;
  pass_time(yield_nanos);
  switch_away(RunState::Ready);
}

void Scheduler::let_others_settle() {
  constexpr int most_turns = 10'000;
  for (int turn = 0; turn < most_turns && ready_count_ > 0; turn++) {
    chosen_ = ready_.first();
    switch_away(RunState::Ready);
  }
}

// Switching.

void Scheduler::set_state(ScheduledThread& thread, RunState state) {
  thread.state = state;
  if (observer_ != nullptr && &thread != &idler_) observer_->thread_changed(thread);
}

void Scheduler::make_ready(ScheduledThread& thread) {
  if (std::exchange(thread.deadline, clock::forever) != clock::forever) sleepers_.remove(thread);
  (thread.is_unobtrusive ? unobtrusive_ : ready_).push_back(thread);
  if (!thread.is_unobtrusive) ready_count_++;
  set_state(thread, RunState::Ready);
}

ScheduledThread& Scheduler::pick() {
  if (ScheduledThread* thread = unobtrusive_.first()) {
    unobtrusive_.remove(*thread);
    if (chosen_ == thread) chosen_ = nullptr;
    return *thread;
  }
  if (ready_count_ == 0 && !skip_to_next_deadline()) return idler_;
  ScheduledThread* thread = std::exchange(chosen_, nullptr);
  if (thread == nullptr) {
    thread = ready_.first();
    for (int64_t n = ready_count_ > 1 ? choices_.below(ready_count_) : 0; n > 0; n--) {
      thread = thread->next;
    }
  }
  ready_.remove(*thread);
  ready_count_--;
  return *thread;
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
    if (ready_count_ == 0 && unobtrusive_.first() == nullptr) return begin_turn();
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
               .others_ready = static_cast<int64_t>(ready_count_));
}

// Waiting.

bool Scheduler::park(Parker& parker, int64_t deadline) {
  if (parker.take_permit()) return true;
  ScheduledThread& self = *running_;
  self.parker = &parker;
  parker.waiter_ = &self;
  if (deadline > end_of_time) deadline = clock::forever;
  self.deadline = deadline;
  if (deadline != clock::forever) {
    ScheduledThread* later = sleepers_.first();
    while (later != nullptr && later->deadline <= deadline) later = later->next;
    sleepers_.insert_before(later, self);
  }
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
  while (sleepers_.first() != nullptr && sleepers_.first()->deadline <= exact_time()) {
    make_ready(*sleepers_.first());
  }
}

const ScheduledThread* Scheduler::first_sleeper_that_matters() const {
  const ScheduledThread* sleeper = sleepers_.first();
  while (sleeper != nullptr && sleeper->is_housekeeper) sleeper = sleeper->next;
  return sleeper;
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
  std::erase(threads_, running_);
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
    if (is_back || is_woken) make_ready(*thread);
  }
}

bool Scheduler::is_anyone_outside(Errand errand) const {
  return std::ranges::any_of(threads_, [&](const ScheduledThread* thread) {
    return thread->state == RunState::Outside && thread->errand == errand;
  });
}

// Otherwise every timeout would expire before the world outside could answer.
bool Scheduler::follows_real_time() const {
  return is_anyone_outside(Errand::Other) || is_anyone_outside(Errand::Unknown) ||
         (first_sleeper_that_matters() != nullptr && is_anyone_outside(Errand::Input));
}

void Scheduler::wait_for_news() {
  const int64_t start = clock::real_now();
  int64_t limit = clock::forever;
  if (sleepers_.first() != nullptr && follows_real_time()) {
    limit = start + (sleepers_.first()->deadline - exact_time());
  }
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
      if (ready_count_ == 0) wait_for_news();
      continue;
    }
    if (wait_for_strangers()) continue;
    if (observer_ != nullptr) observer_->stuck();
    if (ready_count_ == 0) report_stuck_();
  }
}

void take_virtual_time(int64_t nanos) {
  if (Scheduler::caller() != nullptr) Scheduler::get().take_time(nanos);
}

OutsideScope::OutsideScope(Errand errand) : had_turn_(Scheduler::caller() != nullptr) {
  if (had_turn_) Scheduler::get().go_outside(errand);
}

OutsideScope::~OutsideScope() {
  if (had_turn_) Scheduler::get().come_back();
}

}  // namespace cortado
