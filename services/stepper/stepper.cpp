#include "services/stepper/stepper.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "codecache/code/stop_points.hpp"
#include "codecache/inlining_observer.hpp"
#include "interpreter/instruction.hpp"
#include "services/common/wire.hpp"
#include "services/stepper/breakpoints.hpp"
#include "services/stepper/channel.hpp"
#include "services/stepper/explanations.hpp"
#include "services/stepper/goal.hpp"
#include "services/stepper/operations.hpp"
#include "services/stepper/untracked.hpp"
#include "services/stepper/witness.hpp"
#include "vm/base/flags.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

const ScheduledThread& running() { return Scheduler::get().running(); }

// What `break` calls this moment, if anything.
std::string_view breakpoint_kind(const Moment& moment, const PostedEvent& event) {
  if (event.as<event::CollectionStart>() != nullptr) return "gc";
  return moment.kind == "request" ? "safepoint" : moment.kind;
}

class Stepper final : public ScheduleObserver, public EventSink {
 public:
  explicit Stepper(Channel channel) : channel_(channel) {}

  void restarted() override {
    const Untracked untracked;
    witness_.count_allocations_afresh();
    if (std::exchange(has_begun_, true)) return witness_.count_on_from_last_tick();
    for (const EventDescription& event : event_descriptions()) {
      if (event.id != EventId::ThreadSwitch) subscribe(event.id);
    }
    for (const ScheduledThread* thread : Scheduler::get().threads()) witness_.note(*thread);
    Channel::listen_for_pause();
    wanted_stops.throws = true;
    update_watch();
  }

  void before_bytecode(const Registers& r) override {
    reach({{r.frame().method(), r.ip->bci, r.fp}, r});
  }

  void at_back_edge() override {
    if (const std::optional<Frame> top = top_frame(*running().java)) reach(*top);
  }

  // Only a breakpoint stops here. Several lines can share a tick, so a pause could not be repeated.
  void at_compiled_line() override {
    if (!is_active()) return;
    const Untracked untracked;
    const Frame top = *top_frame(*running().java);
    compiled_hits_.erase(running().id);
    const std::optional<int> hit = breakpoints_.hit_line(*top.method, top.bci);
    if (!hit) return;
    compiled_hits_[running().id] = position_of(top);
    stop({"breakpoint", explain_position(running())}, &running(), hit);
  }

  void turn_ending() override {
    if (has_begun_) update_watch();
  }

  void thread_changed(const ScheduledThread& thread) override {
    if (!is_active()) return;
    const Untracked untracked;
    report_reading(thread);
    // The thread is off the scheduler's list by now, and its stack is gone.
    if (thread.state == RunState::Ended) return witness_.note(thread);
    const std::optional<Moment> arrival = witness_.take_arrival();
    witness_.note(thread);
    if (arrival && goal_.is_met_by(*arrival)) stop(*arrival, &running());
    update_watch();
  }

  void throwing() override {
    if (!is_active()) return;
    const Untracked untracked;
    const Object* exception = running().java->pending_exception;
    const ExceptionFate fate = predict_fate(*running().java, exception);
    if (!fate.reaches_program || !witness_.is_news(exception, fate.is_uncaught)) return;
    const Moment moment{"exception", explain_throw(running(), exception, fate)};
    const std::optional<int> hit = breakpoints_.hit_event(moment.kind, false);
    if (hit || fate.is_uncaught || goal_.is_met_by(moment)) stop(moment, &running(), hit);
  }

  void idling() override {
    if (!is_active()) return;
    if (Channel::is_pause_wanted() || goal_.is_met_while_idle(witness_.tick())) {
      const Untracked untracked;
      stop({"pause", "Paused. No thread can run until input or a system call comes in."}, nullptr);
    }
    start_requested_operation();
  }

  void stuck() override {
    if (!is_active()) return;
    if (requested_operation_.empty()) {
      const Untracked untracked;
      stop({"deadlock", explain_deadlock()}, nullptr);
    }
    // Otherwise the VM goes on to report it, and what that takes is not the program's doing.
    is_ending_ = !start_requested_operation();
  }

  void receive(const PostedEvent& event) override {
    if (!is_active() || Scheduler::caller() == nullptr) return;
    const Untracked untracked;
    if (event.as<event::Compilation>() != nullptr) has_new_code_or_places_ = true;
    if (event.as<event::ClassesUnloaded>() != nullptr) breakpoints_.forget_methods();
    const std::optional<Moment> moment = witness_.note(event);
    if (!moment) return;
    const std::optional<int> hit =
        breakpoints_.hit_event(breakpoint_kind(*moment, event), moment->is_routine);
    if (!hit && !goal_.is_met_by(*moment)) return;
    if (moment->kind == "deopt") {
      // Its frames are being rebuilt, and can be shown once the interpreter runs them.
      postponed_ = {*moment, hit};
      return update_watch();
    }
    stop(*moment, witness_.subject_of(*moment), hit);
  }

  void inlining(int compile_id, const Method& method) {
    const Untracked untracked;
    breakpoints_.note_inlining(compile_id, method);
  }

  void exiting() {
    if (!has_begun_ || Scheduler::caller() == nullptr) return;
    const Untracked untracked;
    is_ending_ = true;
    channel_.send(
        witness_.describe_stop({"exit", warnings_ + breakpoints_.explain_unhit()}, nullptr, {}));
  }

 private:
  struct Postponed {
    Moment moment;
    std::optional<int> breakpoint;
  };

  struct Position {
    const Method* method;
    int bci;
    size_t depth;

    bool operator==(const Position&) const = default;
  };

  static Position position_of(const Frame& top) {
    return {top.method, top.bci, program_depth(*running().java)};
  }

  bool is_active() const { return has_begun_ && !is_ending_; }

  void report_reading(const ScheduledThread& thread) {
    if (thread.state == RunState::Outside && thread.outside_reason == OutsideReason::Input) {
      reader_ = thread.id;
      channel_.send(wants_input);
    } else if (reader_ == thread.id) {
      reader_ = 0;
      channel_.send(has_input);
    }
  }

  void update_watch() {
    const bool is_needed = goal_.needs_bytecodes(witness_.tick()) || breakpoints_.has_places() ||
                           postponed_ || !requested_operation_.empty() ||
                           Channel::is_pause_wanted();
    wanted_stops.lines = breakpoints_.has_places();
    Scheduler& scheduler = Scheduler::get();
    if (is_needed != scheduler.is_watching_bytecodes()) scheduler.watch_bytecodes(is_needed);
  }

  // The running thread is before a bytecode, or at a back edge in compiled code.
  void reach(const Frame& top) {
    if (!is_active()) return;
    stop_if_due(top);
    start_requested_operation();
  }

  void stop_if_due(const Frame& top) {
    const Untracked untracked;
    if (postponed_) {
      const Postponed postponed = *std::exchange(postponed_, std::nullopt);
      return stop(postponed.moment, &running(), postponed.breakpoint);
    }
    const std::optional<int> hit = hit_at(top);
    const bool is_met = goal_.is_met_at(top, witness_.tick());
    if (std::exchange(has_new_code_or_places_, false) && !vm().flags.CompiledStopPoints)
      warnings_ += breakpoints_.announce_compiled_places();
    if (!hit && !is_met && !Channel::is_pause_wanted()) return;
    stop(moment_at(top, hit.has_value(), is_met), &running(), hit);
    const bool loses_turn = !requested_operation_.empty() || has_chosen_another_;
    if (loses_turn && !top.is_compiled()) left_at_stop_.insert(running().id);
  }

  std::optional<int> hit_at(const Frame& top) {
    // A thread that lost its turn at a stop comes to the same bytecode again.
    if (!left_at_stop_.empty() && left_at_stop_.erase(running().id) > 0) return std::nullopt;
    const auto earlier = compiled_hits_.extract(running().id);
    if (top.is_compiled()) {
      if (vm().flags.CompiledStopPoints) return std::nullopt;
      return breakpoints_.hit_loop(*top.method, top.bci);
    }
    // So does one whose frame was deoptimized right after a stop point.
    if (earlier && earlier.mapped() == position_of(top)) return std::nullopt;
    return breakpoints_.hit_place(*top.method, top.bci);
  }

  Moment moment_at(const Frame& top, bool is_breakpoint, bool is_goal) const {
    if (goal_.verb() == Goal::Verb::Main && is_goal) {
      return {"main", format("Stopped at {}, before its first bytecode.", describe_place(top))};
    }
    const std::string position = explain_position(running());
    if (is_breakpoint) return {"breakpoint", position};
    if (!is_goal || goal_.verb() == Goal::Verb::Until) return {"pause", "Paused. " + position};
    const bool has_switched =
        goal_.verb() <= Goal::Verb::StepAll && last_stepped_ != 0 && last_stepped_ != running().id;
    return {"step", has_switched ? explain_switch(last_stepped_) + " " + position : position};
  }

  // Returns when the run is to go on.
  void stop(Moment moment, const ScheduledThread* subject, std::optional<int> hit = {}) {
    moment.explanation += std::exchange(warnings_, "");
    last_stepped_ = subject == &running() ? subject->id : 0;
    channel_.send(witness_.describe_stop(moment, subject, hit));
    std::vector<std::string> request = channel_.receive();
    for (; Witness::is_question(request[0]); request = channel_.receive()) {
      channel_.send(witness_.answer(request[0], request[1]));
    }
    witness_.resume(moment);
    obey(request);
  }

  void obey(const std::vector<std::string>& request) {
    const std::string& verb = request[0];
    const int64_t number = std::atoll(request[1].c_str());
    // Stacks cannot be read halfway through a collection.
    goal_ = Goal(verb, witness_.is_collecting() ? 0 : number, witness_.is_in_safepoint());
    if (verb == "until") goal_ = Goal(verb, number, false);
    breakpoints_.replace(std::span(request).subspan(2));
    has_new_code_or_places_ = true;
    Channel::forget_pause();
    if (verb == "request") requested_operation_ = request[1];
    ScheduledThread* chosen = verb == "run" ? find_thread(number) : nullptr;
    has_chosen_another_ =
        chosen != nullptr && chosen != &running() && Scheduler::get().run_next(*chosen);
    update_watch();
  }

  // Starting a thread takes locks and moves the scheduler, so it waits for a quiet place.
  bool start_requested_operation() {
    if (requested_operation_.empty()) return false;
    start_operation(requested_operation_);
    requested_operation_.clear();
    return true;
  }

  const Channel channel_;
  Witness witness_;
  Breakpoints breakpoints_;
  Goal goal_;
  bool has_begun_ = false;
  bool is_ending_ = false;

  bool has_new_code_or_places_ = false;
  std::string warnings_;  // for the next stop
  std::optional<Postponed> postponed_;
  std::string requested_operation_;
  bool has_chosen_another_ = false;
  std::set<int> left_at_stop_;
  std::map<int, Position> compiled_hits_;  // by thread, until it comes by again
  int last_stepped_ = 0;
  int reader_ = 0;
};

std::optional<Channel> inherited_channel;

}  // namespace

void connect() { inherited_channel = Channel::inherit(); }

void join_vm() {
  if (!inherited_channel || !is_seeded_run()) return;
  const Untracked untracked;
  // Never destroyed: threads call it until the process ends.
  static auto* const stepper = new Stepper(*inherited_channel);
  Scheduler::get().set_observer(stepper);
  see_inlining = [](int compile_id, const Method& method) {
    stepper->inlining(compile_id, method);
  };
  at_vm_exit([] { stepper->exiting(); });
}

}  // namespace cortado::stepper
