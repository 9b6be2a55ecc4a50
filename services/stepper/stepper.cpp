#include "services/stepper/stepper.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "codecache/code/stop_points.hpp"
#include "codecache/compiler/compilation_observer.hpp"
#include "gc/collector.hpp"
#include "interpreter/dispatch.hpp"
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

class Stepper final : public ScheduleObserver, public EventSink, public HeapObserver {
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
    reach({{r.frame().method(), r.ip->bci, r.fp}, r}, Point::Bytecode);
  }

  void at_back_edge() override {
    if (const std::optional<Frame> top = top_frame(*running().java))
      reach(*top, Point::CompiledBackEdge);
  }

  void at_compiled_line() override { reach(*top_frame(*running().java), Point::CompiledLine); }

  void turn_ending() override {
    if (!is_active()) return;
    const Untracked untracked;
    catch_up();
    update_watch();
  }

  void thread_changed(const ScheduledThread& thread) override {
    if (!is_active()) return;
    const Untracked untracked;
    report_reading(thread);
    // The thread is off the scheduler's list by now, and its stack is gone.
    if (thread.state == RunState::Ended) return witness_.note(thread);
    // The next thread must not be blamed for what this one did before it blocked.
    if (&thread == &running() && thread.state != RunState::Running) catch_up();
    const std::optional<Moment> arrival = witness_.take_arrival();
    witness_.note(thread);
    if (arrival) consider(*arrival, &running());
    update_watch();
  }

  void throwing() override {
    if (!is_active()) return;
    const Untracked untracked;
    catch_up();
    const Object* exception = running().java->pending_exception;
    const ExceptionFate fate = predict_fate(*running().java, exception);
    if (!fate.reaches_program || !witness_.is_news(exception, fate.is_uncaught)) return;
    consider({"exception", explain_throw(running(), exception, fate)}, &running(),
             fate.is_uncaught);
  }

  void idling() override {
    if (!is_active()) return;
    if (Channel::is_pause_wanted() || goal_.is_met_while_idle(witness_.tick())) {
      const Untracked untracked;
      // cortado-lab asks for this pause, since input can be typed only once there is a stop.
      if (goal_.verb() == Goal::Verb::Main && reader_ != 0) {
        stop({"main", "Stopped before main: a static initializer reads input. Go on, and type it."},
             find_thread(reader_));
      } else {
        stop({"pause", "Paused. No thread can run until input or a system call comes in."},
             nullptr);
      }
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
    if (const auto* load = event.as<event::ClassLoad>()) breakpoints_.note_loaded(*load->klass);
    if (event.as<event::ClassesUnloaded>() != nullptr) breakpoints_.forget_dying_classes();
    std::optional<Moment> moment = witness_.note(event);
    if (!moment) return;
    if (moment->kind == "deopt") {
      // Its frames are being rebuilt, and can be shown once the interpreter runs them.
      deoptimized_[running().id] = std::move(*moment);
      return update_watch();
    }
    // Unless the user is going through the collection, there is no picture of it to show.
    if (witness_.is_collecting() && !moment->is_phase()) return held_back_.push_back(*moment);
    if (!witness_.is_collecting()) {
      for (const Moment& held : std::exchange(held_back_, {}))
        consider(held, witness_.subject_of(held));
    }
    consider(*moment, witness_.subject_of(*moment));
  }

  void before_collection(const Collection& collection) override {
    const Untracked untracked;
    if (is_active()) witness_.before_collection(collection.request.kind);
  }

  void visited(const void* slot, const Object* object, const Object* result) override {
    const Untracked untracked;
    if (is_active()) trace(witness_.tracing().note_visit(slot, object, result));
  }

  void scanning(const Object* object) override {
    const Untracked untracked;
    if (is_active()) trace(witness_.tracing().note_scan(object));
  }

  void allocated(const AllocationRequest& /*request*/, const Block& block) override {
    const Untracked untracked;
    witness_.tracing().note_allocation({block.start, block.size});
  }

  void after_tracing(const Collection& /*collection*/, Tracer& /*tracer*/) override {
    witness_.tracing().note_end_of_tracing();
  }

  void after_collection(const Collection& /*collection*/) override {
    const Untracked untracked;
    if (is_active()) witness_.after_collection();
  }

  void decoded(const Method& method) const { breakpoints_.note_decoded(method); }
  ir::CompilationObserver* observer_for(const CompileRequest& request) {
    return has_begun_ ? witness_.compilations().observer_for(request) : nullptr;
  }

  // The VM can be asked about its last moment too. Any other request lets it end.
  void exiting() {
    if (!has_begun_ || Scheduler::caller() == nullptr) return;
    const Untracked untracked;
    is_ending_ = true;
    present({"exit", breakpoints_.explain_unhit()}, nullptr, {});
  }

 private:
  struct Position {
    const Method* method;
    int line;
    int bci;  // the first that the thread has not passed
    size_t depth;
  };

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

  // Decides whether the running thread has to come by at every bytecode and compiled line.
  void update_watch() {
    const bool follows_steps = witness_.decide_to_follow_steps();
    const bool is_needed = follows_steps || goal_.needs_bytecodes(witness_.tick()) ||
                           deoptimized_.contains(running().id) ||
                           compiled_hits_.contains(running().id) || !requested_operation_.empty() ||
                           Channel::is_pause_wanted();
    breakpoints_.want_every_line(is_needed);
    Scheduler& scheduler = Scheduler::get();
    if (is_needed != scheduler.is_watching_bytecodes()) scheduler.watch_bytecodes(is_needed);
  }

  // Stops if a breakpoint or the goal asks for it. Says whether it did.
  bool consider(const Moment& moment, const ScheduledThread* subject, bool must_stop = false) {
    const std::optional<int> hit = breakpoints_.hit_event(moment);
    const bool stops = must_stop || hit || goal_.is_met_by(moment, witness_.is_in_safepoint());
    if (stops) stop(moment, subject, hit);
    breakpoints_.pass();
    return stops;
  }

  void trace(const std::optional<Moment>& moment) {
    if (moment) consider(*moment, witness_.subject_of(*moment));
  }

  // Deals with what the running thread's last step has done. Says whether that caused a stop.
  bool catch_up() {
    if (running().java == nullptr || witness_.is_collecting()) return false;
    bool has_stopped = false;
    witness_.look_for_stores();
    while (const std::optional<Watchpoints::Change> change = witness_.watchpoints().take_change()) {
      const std::optional<int> hit = breakpoints_.hit_watch(change->where);
      if (hit) stop({"watch", change->explanation}, &running(), hit);
      breakpoints_.pass();
      has_stopped |= hit.has_value();
    }
    if (deoptimized_.empty() || !deoptimized_.contains(running().id)) return has_stopped;
    // The thread may block while the compiled frame is still there.
    const std::optional<Frame> top = top_frame(*running().java);
    if (!top || top->is_compiled()) return has_stopped;
    has_stopped |= consider(deoptimized_.extract(running().id).mapped(), &running());
    update_watch();
    return has_stopped;
  }

  void reach(const Frame& top, Point point) {
    if (!is_active()) return;
    stop_if_due(top, point);
    if (point != Point::CompiledLine) start_requested_operation();
  }

  // A stop that ends the turn comes before the bytecode, so the thread will come here again.
  bool will_come_again(const Frame& top) const {
    return (!requested_operation_.empty() || has_chosen_another_) && !top.is_compiled() &&
           top.registers->ip->costs_tick;
  }

  void stop_if_due(const Frame& top, Point point) {
    const Untracked untracked;
    const bool has_stopped = catch_up();
    if (has_stopped && will_come_again(top)) return;
    if (point != Point::CompiledBackEdge) witness_.note_step(top);
    const std::optional<int> hit = hit_at(top, point);
    const bool is_met = !has_stopped && goal_.is_met_at(top, point, witness_.tick());
    const bool pauses = point != Point::CompiledLine && Channel::is_pause_wanted();
    if (hit || is_met || pauses) {
      stop(moment_at(top, point, hit.has_value(), is_met), &running(), hit);
      if (will_come_again(top)) left_at_stop_.insert(running().id);
    }
    breakpoints_.pass();
  }

  std::optional<int> hit_at(const Frame& top, Point point) {
    if (point == Point::CompiledBackEdge) return std::nullopt;
    if (!left_at_stop_.empty() && left_at_stop_.erase(running().id) > 0) return std::nullopt;
    if (!compiled_hits_.empty() && is_rest_of_compiled_line(top)) return std::nullopt;
    if (point == Point::Bytecode) return breakpoints_.hit_place(*top.method, top.bci);
    if (!breakpoints_.has_place_on_line(*top.method, top.bci)) return std::nullopt;
    compiled_hits_[running().id] = {top.method, top.method->line_at(top.bci), top.bci,
                                    program_depth(*running().java)};
    update_watch();
    return breakpoints_.hit_line(*top.method, top.bci);
  }

  // A frame that is deoptimized just after a stop point must not hit the line's breakpoints again.
  bool is_rest_of_compiled_line(const Frame& top) {
    const auto found = compiled_hits_.find(running().id);
    if (found == compiled_hits_.end()) return false;
    Position& line = found->second;
    if (!top.is_compiled() && top.method == line.method && top.bci >= line.bci &&
        top.method->line_at(top.bci) == line.line && program_depth(*running().java) == line.depth) {
      line.bci = top.bci + 1;
      return true;
    }
    compiled_hits_.erase(found);
    update_watch();
    return false;
  }

  Moment moment_at(const Frame& top, Point point, bool is_breakpoint, bool is_goal) const {
    if (goal_.verb() == Goal::Verb::Main && is_goal) {
      const bool may_miss = vm().flags.UseCompiler && !vm().flags.CompiledStopPoints;
      return {
          "main",
          format("Stopped at {}, before its first bytecode.{}", describe_place(top),
                 may_miss ? " With -XX:-CompiledStopPoints, no breakpoint works in compiled code."
                          : "")};
    }
    const std::string position = explain_position(running(), point == Point::CompiledLine);
    if (is_breakpoint) return {"breakpoint", position};
    if (!is_goal || goal_.verb() == Goal::Verb::Until) return {"pause", "Paused. " + position};
    const bool has_switched =
        goal_.verb() <= Goal::Verb::StepAll && last_stepped_ != 0 && last_stepped_ != running().id;
    return {"step", has_switched ? explain_switch(last_stepped_) + " " + position : position};
  }

  // Sends the stop, and answers questions about it. Returns the first request that is none.
  std::vector<std::string> present(const Moment& moment, const ScheduledThread* subject,
                                   std::optional<int> hit) {
    channel_.send(witness_.describe_stop(moment, subject, [&](JsonWriter& json) {
      if (hit) json.field("breakpoint", hit);
      breakpoints_.write_probes(json);
    }));
    for (;;) {
      std::vector<std::string> request = channel_.receive();
      const std::optional<std::string> answer = witness_.answer(request[0], request[1]);
      if (!answer) return request;
      channel_.send(*answer);
    }
  }

  // Returns when the run is to go on.
  void stop(const Moment& moment, const ScheduledThread* subject, std::optional<int> hit = {}) {
    last_stepped_ = subject == &running() && moment.kind != "trace" ? subject->id : 0;
    const std::vector<std::string> request = present(moment, subject, hit);
    witness_.resume(moment);
    obey(request);
  }

  void obey(const std::vector<std::string>& request) {
    const std::string& verb = request[0];
    char* rest = nullptr;
    const int64_t number = std::strtoll(request[1].c_str(), &rest, 10);
    const size_t frame = std::strtoull(rest, nullptr, 10);
    // Stacks cannot be read halfway through a collection.
    goal_ = Goal(verb, witness_.is_collecting() ? 0 : number, frame, witness_.is_in_safepoint());
    if (verb == "until") goal_ = Goal(verb, number, 0, false);
    breakpoints_.replace(std::span(request).subspan(2));
    witness_.watchpoints().replace(breakpoints_.watched(), !witness_.is_collecting());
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

  std::map<int, Moment> deoptimized_;  // by thread, until its frames are rebuilt
  std::vector<Moment> held_back_;      // until the collection is over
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
  see_decoded = [](const Method& method) { stepper->decoded(method); };
  ir::find_observer = [](const CompileRequest& request) { return stepper->observer_for(request); };
  at_vm_exit([] { stepper->exiting(); });
}

}  // namespace cortado::stepper
