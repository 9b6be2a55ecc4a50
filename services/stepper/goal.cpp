#include "services/stepper/goal.hpp"

#include <utility>

#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

using enum Goal::Verb;

constexpr std::pair<std::string_view, Goal::Verb> verbs[] = {
    {"step", Step},   {"step-all", StepAll}, {"run", Run},       {"line", Line},
    {"next", Next},   {"finish", Finish},    {"record", Record}, {"phase", Phase},
    {"until", Until}, {"request", Phase},
};

}  // namespace

Goal::Goal(std::string_view verb, int64_t number, size_t frame, bool is_in_safepoint)
    : verb_(Continue), number_(number), began_in_safepoint_(is_in_safepoint) {
  for (const auto& [name, meaning] : verbs) {
    if (name == verb) verb_ = meaning;
  }
  if (!follows_a_thread()) return;
  const ScheduledThread* thread = find_thread(number);
  // The marker runs no bytecode, so its turn ends at the next one of any other thread.
  if (thread != nullptr && is_marker(*thread)) verb_ = Step;
  if (verb_ < Line) return;
  if (thread == nullptr || thread->java == nullptr) {
    verb_ = Step;
  } else {
    start_from(*thread->java, frame);
  }
}

void Goal::start_from(const JavaThread& thread, size_t frame) {
  size_t index = 0;
  bool is_newest = true;  // of the program's frames
  bool is_compiled = false;
  for_each_frame(thread, [&](const Frame& each) {
    const bool is_newer = index++ < frame;
    if (!is_program_method(*each.method)) return true;
    if (is_newer) {
      is_newest = false;
    } else if (start_depth_++ == 0) {
      start_ = static_cast<const JavaFrame&>(each);
      is_compiled = each.is_compiled();
    }
    return true;
  });
  if (start_depth_ == 0) verb_ = Run;
  // The calls that an older frame is in have begun already, so there is no going into them.
  if (verb_ == Line && !is_newest) verb_ = Next;
  // A compiled loop of one line comes by only at that line's start.
  if (is_compiled) {
    latest_ = start_;
    latest_depth_ = start_depth_;
  }
}

bool Goal::needs_bytecodes(int64_t tick) const {
  constexpr int64_t longest_turn = 1 << 21;
  return verb_ <= Finish || (verb_ == Until && number_ - tick <= longest_turn);
}

bool Goal::is_met_at(const JavaFrame& top, Point point, int64_t tick) {
  // Several compiled lines can share a tick, so a pause never stops at one.
  if (verb_ == Until) return point != Point::CompiledLine && tick >= number_;
  // A line follows each back edge, and is the better place to stop.
  if (point == Point::CompiledBackEdge && vm().flags.CompiledStopPoints) return false;
  if (verb_ == Main) return top.method->is_static() && top.method->name->view() == "main";
  if (verb_ == StepAll) return true;
  if (verb_ > Finish || !is_program_method(*top.method)) return false;
  if (verb_ == Step) return true;
  if (Scheduler::get().running().id != number_) return false;
  return verb_ == Run || has_left_line(top);
}

bool Goal::has_left_line(const JavaFrame& top) {
  if (top.id != latest_.id || top.method != latest_.method) {
    latest_depth_ = program_depth(*Scheduler::get().running().java, start_depth_ + 1);
  }
  const JavaFrame before = std::exchange(latest_, top);
  if (latest_depth_ < start_depth_) return true;
  if (latest_depth_ > start_depth_) return verb_ == Line;
  // A frame at the same depth but of another method was called by the JDK, after ours returned.
  if (top.method != start_.method) return true;
  if (verb_ == Finish) return false;
  const int line = top.method->line_at(top.bci);
  const bool has_come_round = before.id == top.id && top.bci <= before.bci;
  return line < 0 || line != top.method->line_at(start_.bci) || has_come_round;
}

bool Goal::is_met_by(const Moment& moment, bool is_in_safepoint) {
  if (verb_ == Record) return is_worth_recording(moment);
  if (moment.kind == "thread") {
    const ScheduledThread& running = Scheduler::get().running();
    return follows_a_thread() && running.id == number_ && running.ticks_used > 0;
  }
  if (moment.kind == "trace")
    return (verb_ == Step || verb_ == StepAll) && (began_in_safepoint_ || !is_in_safepoint);
  if (!moment.is_phase()) return false;
  if (verb_ == Phase) return began_in_safepoint_ || !moment.is_routine;
  return began_in_safepoint_ && (verb_ == Step || verb_ == StepAll || verb_ == Run);
}

// A thread refills some fifty times between two collections, and the first few tell the story.
// So do the first objects that a collector reaches.
bool Goal::is_worth_recording(const Moment& moment) {
  constexpr int most_tlab_stops = 3;
  constexpr int most_trace_stops = 30;
  if (moment.kind == "trace") return ++trace_stops_ <= most_trace_stops;
  if (moment.kind == "class" || moment.kind == "monitor") return false;
  if (moment.kind == "release") tlab_stops_since_collection_ = 0;
  if (moment.kind == "tlab") return ++tlab_stops_since_collection_ <= most_tlab_stops;
  return !moment.is_routine;
}

}  // namespace cortado::stepper
