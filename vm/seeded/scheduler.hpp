// The scheduler of a seeded run (-XX:Seed=N), which stands in for the operating system's.
//
// A program with threads runs differently each time, because the OS decides who runs when. Here
// threads are still OS threads, but only the one that has the *turn* runs, and the others sleep.
// Who gets the turn next, and for how many ticks (bytecodes), comes from a stream of random numbers
// that depends on the seed alone. So does everything that follows from the schedule.
//
//                    its ticks run out, or it yields
//        Ready  <-------------------------------------  Running  ---> Ended
//        ^   ^  ------------------------------------->   |   |
//        |   |               it is picked                |   |
//        |   +--- unparked, or its deadline --- Waiting <+   |  parks
//        +------- the call returns ------------ Outside <----+  makes a system call that may block
//
// The VM's core never names the scheduler. It parks, reads the clock and starts threads through the
// Host (vm/base/host.hpp), and seeded_host.cpp passes that on to here. So the VM thread and the
// other service threads are scheduled like any other. Running Java code comes in through ticks.hpp,
// and tools such as the stepper call the scheduler directly.
//
// Time is virtual. A tick lasts a nanosecond, and when nobody is Ready the clock jumps to the next
// deadline, so sleeping is free. If there is no deadline and nobody is Outside, the run is stuck.
//
// The invariant: only the thread with the turn touches the scheduler, which therefore has no lock.
// The rest of the world (a signal handler, a thread that is Outside) may only set a flag and call
// `post_external_event`; the next switch handles that. Such an *external event* is the one way in
// which real timing can change a run. Turns are in scheduler.cpp, the rest in outside_world.cpp.
//
// HotSpot has nothing like it. The idea is that of CHESS and of rr's chaos mode.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "vm/base/host.hpp"
#include "vm/base/linked_queue.hpp"
#include "vm/base/random_stream.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/seeded/seeded_host.hpp"

namespace cortado {

class JavaThread;
struct Registers;  // interpreter/frame_layout.hpp

enum class RunState : uint8_t { Ready, Running, Waiting, Outside, Ended };

struct ScheduledThread {
  int id = 0;                  // from 1, in order of starting; it stands for the OS's thread id
  std::string name;            // see name_of in vm/seeded/ticks.hpp
  JavaThread* java = nullptr;  // null for the VM's own threads
  RunState state = RunState::Ready;
  int64_t deadline = clock::forever;                    // while Waiting
  OutsideReason outside_reason = OutsideReason::Other;  // fixed while it is Outside
  int64_t ticks_used = 0;                               // in the turns that are over
  // A background thread of the VM or the JDK, which wakes now and then to look for work. The clock
  // does not jump to its deadlines, and they do not keep a run from being stuck.
  bool is_housekeeper = true;
  // It runs between two turns, and takes no tick and no random choice. So the others' schedule is
  // the same whenever it wakes, and whether or not it exists. Only the thread itself sets this.
  bool is_unobtrusive = false;

  // The rest is the scheduler's own.
  int64_t own_ticks_left = 0;
  int64_t* ticks_left = &own_ticks_left;   // a Java thread counts down in its JavaThread
  int64_t kept_turn = 0;                   // see Scheduler::kept_turn_
  bool is_urgent = false;                  // a signal woke it, or an urgent thread started it
  Parker* parker = nullptr;                // while Waiting
  Parker gate;                             // where it sleeps until it has the turn
  bool has_turn = false;                   // only the thread itself uses this
  std::atomic<bool> has_returned = false;  // it is Outside, and its call is over
  ScheduledThread* previous = nullptr;
  ScheduledThread* next = nullptr;
};

// For a stepper. Each call is made by the thread that has the turn, so the whole VM stands still
// until it returns, as it does in EventSink::receive. Meanwhile every thread's anchor is current
// and its frames may be read, unless a collection is half done. No call costs a tick.
//
// To leave the run as it would have been, an observer must not park, unpark, run Java code, post
// events, hash an object, or allocate memory that NMT counts. It may block in system calls.
class ScheduleObserver {
 public:
  // At a breakpoint (interpreter/dispatch.hpp) and, while Scheduler::watch_bytecodes is on, at each
  // interpreted bytecode that costs a tick. `registers` are those of the running thread's anchor.
  virtual void before_bytecode(const Registers& /*registers*/) {}
  // The same for compiled code, which comes back only at its back edges.
  virtual void at_back_edge() {}
  // Compiled code is about to begin a line, and this was asked for
  // (codecache/code/stop_points.hpp).
  virtual void at_compiled_line() {}
  // The running thread has used up its turn, and may or may not get the next one.
  virtual void turn_ending() {}
  // The running thread is about to unwind frames for its pending exception.
  virtual void throwing() {}
  // Nobody can run until the world outside answers.
  virtual void idling() {}
  // The thread is new, or its RunState or its ThreadStatus has changed; a switch is one thread
  // leaving Running and another entering it. No tick passes in the VM or in an ordinary native
  // call, so its ThreadState at this moment is the one to draw until its next change.
  // The scheduler is in mid-step: look, but call nothing that changes it.
  virtual void thread_changed(const ScheduledThread& /*thread*/) {}
  // The count of ticks is back at 0: `main` begins, or the program has marked a start.
  virtual void restarted() {}
  // Nobody can ever run again. Unless this starts a thread, the VM then reports that and exits.
  virtual void stuck() {}

 protected:
  ~ScheduleObserver() = default;
};

class Scheduler {
 public:
  // Makes this a seeded run, for good. The caller is its first thread, and has the turn.
  // `report_stuck` runs with the turn and must not block, but may start a thread.
  static void start(uint64_t seed, std::function<void()> report_stuck);
  static Scheduler& get() { return *instance_; }

  // The calling thread, if this is a seeded run and it has the turn. Otherwise null.
  static ScheduledThread* caller();
  // For any thread, and for signal handlers: a permit or a `has_returned` has been set.
  void post_external_event();
  // For any thread. Nanoseconds since the start.
  int64_t time() const;

  // From here on, the caller has the turn.

  int64_t tick() const { return counted_until_ - *running_->ticks_left; }
  ScheduledThread& running() const { return *running_; }
  std::span<ScheduledThread* const> threads() const { return threads_; }  // by id
  int64_t ticks_used_by(const ScheduledThread& thread) const {
    return thread.ticks_used + (&thread == running_ ? tick() - turn_start_ : 0);
  }
  uint64_t seed() const { return seed_; }
  uint64_t entropy() { return entropy_.next(); }

  // The stepper's controls. Only `run_next` changes the run.
  void set_observer(ScheduleObserver* observer) { observer_ = observer; }
  ScheduleObserver* observer() const { return observer_; }
  void watch_bytecodes(bool is_on);
  bool is_watching_bytecodes() const { return is_watching_; }
  // Ends this turn before the next bytecode, in favour of `thread`. False if that cannot run.
  bool run_next(ScheduledThread& thread);

  // For a profiler: the running thread comes by every so many ticks, though its turn goes on. That
  // does not change the run. 0 turns it off.
  void sample_every(int64_t ticks);
  // True once for each such period.
  bool take_due_sample();

  // What the Parker does in a seeded run.
  bool park(Parker& parker, int64_t deadline);
  void unparked(const Parker& parker);
  void yield();

  // Call it when `ticks_left` is used up. Returns false if the turn was not over after all.
  bool end_turn_if_over();
  // Stays busy until `ticks` more have passed, whoever spends them.
  void spend(int64_t ticks);
  // See take_virtual_time.
  void take_time(int64_t nanos);
  // See take_time_for_work. Work that is shorter than the least is free.
  void take_time_for_work(int64_t nanos);
  void set_least_timed_work(int64_t nanos) { least_timed_work_ = nanos; }
  // Starts the ticks, the schedule and the entropy afresh, and moves the clock to a whole second.
  void restart();
  // Lets the others run until they all wait, or have had a fair chance to.
  void let_others_settle();

  // A thread's life. Its parent adds it; it then calls `begin` first and `end` last.
  void add(ScheduledThread& thread);
  void begin(ScheduledThread& self);
  void end();
  // For a thread that native code started. It returns with the turn.
  void adopt_caller();
  // The caller counts its ticks in `ticks_left` from now on. Nulls undo that.
  void bind(JavaThread* java, int64_t* ticks_left);
  // Tells the observer that the thread's status has changed.
  void note_change_of(const JavaThread& java) const;

  // Native code has been loaded that may start threads of its own.
  void expect_native_threads() { expects_native_threads_ = true; }

  // See OutsideScope. `come_back` is called without the turn, and returns with it.
  void go_outside(OutsideReason reason);
  void come_back();

 private:
  Scheduler(uint64_t seed, std::function<void()> report_stuck);

  int64_t exact_time() const { return time_at_tick_zero_ + tick(); }
  void pass_time(int64_t nanos) { time_at_tick_zero_ += nanos; }

  void set_state(ScheduledThread& thread, RunState state);
  void make_ready(ScheduledThread& thread);
  void handle_external_events();
  void wake_sleepers();
  bool is_anyone_outside(OutsideReason reason) const {
    return outside_counts_[static_cast<size_t>(reason)] > 0;
  }
  bool has_priority(const ScheduledThread& thread) const;
  const ScheduledThread* first_sleeper_that_matters() const;
  bool follows_real_time() const;
  bool skip_to_next_deadline();

  void switch_away(RunState state);
  void pass_turn(RunState state);
  ScheduledThread& pick();
  void await_turn(ScheduledThread& self);
  void announce_turn(const ScheduledThread& self);
  void begin_turn();
  void end_lone_turn();
  void end_turn_at(int64_t end);
  int64_t draw_turn_length();

  [[noreturn]] void idle();
  void wait_for_external_event();
  bool wait_for_native_threads();
  [[noreturn]] void watch_kept_turns();

  static inline Scheduler* instance_ = nullptr;
  static inline thread_local ScheduledThread* own_thread_ = nullptr;

  const uint64_t seed_;
  const std::function<void()> report_stuck_;
  RandomStream choices_;
  RandomStream entropy_;
  ScheduleObserver* observer_ = nullptr;
  bool is_watching_ = false;

  // Each has room for all threads, because allocating could wake NMT's worker in mid-step.
  std::vector<ScheduledThread*> threads_;
  std::vector<ScheduledThread*> ready_;       // in order of becoming Ready
  std::vector<ScheduledThread*> sleepers_;    // Waiting, with a deadline; the earliest is first
  LinkedQueue<ScheduledThread> unobtrusive_;  // Ready too, but never drawn
  std::array<int, outside_reason_count> outside_counts_{};
  int last_id_ = 0;
  ScheduledThread idler_;  // has the turn when nobody else can
  ScheduledThread* running_ = &idler_;
  ScheduledThread* chosen_ = nullptr;  // runs next, in place of a random one
  int last_to_run_ = 0;

  int64_t turn_start_ = 0;  // this and the next are ticks
  int64_t turn_end_ = 0;
  int64_t counted_until_ = 0;  // the tick at which the running thread's `ticks_left` is 0
  int64_t sample_period_ = 0;
  int64_t next_sample_ = clock::forever;
  bool is_alone_ = false;  // nobody else was Ready when the turn began
  int first_turn_bits_ = 0;
  int64_t contested_turns_ = 0;

  int64_t time_at_tick_zero_ = 0;
  int64_t least_timed_work_ = 0;
  int64_t urgent_until_ = 0;
  std::atomic<int64_t> time_of_last_switch_ = 0;
  std::atomic<bool> has_external_event_ = false;
  Parker idler_alarm_;                                        // rung by each external event
  std::atomic<ScheduledThread*> attaching_thread_ = nullptr;  // waits to be adopted
  std::atomic<bool> has_native_threads_ = false;

  bool expects_native_threads_ = false;

  // While the running thread is in the program's own native code, the turn is kept for it under a
  // number. Whoever takes that number out of here has the turn: the thread, or the watchdog.
  std::atomic<int64_t> kept_turn_ = 0;
  int64_t turns_kept_ = 0;
};

}  // namespace cortado
