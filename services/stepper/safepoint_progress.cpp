#include "services/stepper/safepoint_progress.hpp"

#include "interpreter/instruction.hpp"
#include "services/common/wording.hpp"
#include "services/stepper/stacks.hpp"
#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

struct Purpose {
  std::string_view operation;
  std::string_view text;
};

constexpr Purpose purposes[] = {
    {"GenCollectForAllocation", "a collection"},
    {"GenCollectFull", "a full collection"},
    {"GCALot", "a collection (-XX:GCALotInterval)"},
    {"GCMarkStart", "the start of concurrent marking"},
    {"GCMarkEnd", "the end of concurrent marking"},
    {"ThreadDump", "a look at the threads' stacks"},
    {"Deoptimize", "deoptimization"},
    {"MarkActiveNMethods", "the sweeper's scan of the stacks"},
    {"PrintNMTStatistics", "a report on native memory"},
    {"SafepointALot", "nothing but its clean-up"},
};

// Either end will do: a back edge may poll before it jumps, or after.
bool is_end_of_back_edge(const Method& method, int bci) {
  bool is_end = false;
  for_each_bytecode(method.code, [&](const Bytecode& branch) {
    branch.for_each_target([&](int target) {
      is_end |= target <= branch.bci && (target == bci || branch.bci == bci);
    });
  });
  return is_end;
}

std::string describe_poll(const Frame& frame) {
  const std::string line = describe_line(*frame.method, frame.bci);
  if (frame.is_native()) return "blocked in " + short_name(*frame.method);
  if (frame.is_compiled()) return "reached a poll in compiled code at " + line;
  const Bytecode bytecode(frame.method->code, frame.bci);
  if (bytecode.is_return()) return "reached the poll at the return from " + describe_place(frame);
  if (is_end_of_back_edge(*frame.method, frame.bci))
    return "reached the poll on the back edge at " + line;
  return "blocked in the VM at " + line;
}

std::string describe_arrival(const JavaThread& thread) {
  const std::optional<Frame> top = top_frame(thread);
  if (!top) return "blocked in the VM";
  if (thread.state == ThreadState::InNative) {
    return "called the native method " + short_name(*top->method);
  }
  if (thread.status.current != ThreadStatus::Runnable) {
    return "blocked in " + describe_whereabouts(thread);
  }
  return describe_poll(*top);
}

std::string explain_running(const JavaThread& thread, bool is_awaited) {
  const std::string_view way =
      thread.state == ThreadState::InJava ? "reach its next poll" : "block, or return to a poll";
  return format("in {}; {} {}", describe_whereabouts(thread),
                is_awaited ? "it must" : "a safepoint would wait for it to", way);
}

std::string explain_safe(const JavaThread& thread, bool is_in_safepoint) {
  const std::string where = describe_whereabouts(thread);
  if (!is_in_safepoint) return format("in {}; a safepoint would not wait for it", where);
  if (thread.state == ThreadState::Blocked) {
    return format("in {}; it cannot resume until the safepoint ends", where);
  }
  if (thread.attendance.is_stopped) return format("in {}; it returned, and was stopped", where);
  return format("in {}; it stops if it returns", where);
}

}  // namespace

void SafepointProgress::find_awaited() {
  for (const ScheduledThread* thread : Scheduler::get().threads()) {
    if (thread->java != nullptr && !is_safe(thread->java->state)) awaited.insert(thread->id);
  }
  if (awaited.empty()) reached_at = requested_at;
}

const ScheduledThread* SafepointProgress::take_arrival(int64_t tick) {
  const ScheduledThread& thread = Scheduler::get().running();
  if (!awaited.contains(thread.id)) return nullptr;
  if (thread.java != nullptr && (thread.java->poll_word & poll_bits::awaited) != 0) return nullptr;
  awaited.erase(thread.id);
  arrivals[thread.id] =
      format("{} after {}", thread.java != nullptr ? describe_arrival(*thread.java) : "ended",
             counted(tick - requested_at, "tick"));
  if (awaited.empty()) {
    reached_at = tick;
    last = thread.id;
    last_name = thread_name(thread);
  }
  return &thread;
}

std::string SafepointProgress::purpose() const {
  for (const Purpose& known : purposes) {
    if (known.operation == operation) return std::string(known.text);
  }
  return "the operation " + operation;
}

bool SafepointProgress::is_housekeeping() const {
  return requester != helper_name &&
         (operation == "SafepointALot" || operation == "MarkActiveNMethods");
}

void SafepointProgress::write(JsonWriter& json) const {
  json.field("id", id);
  json.field("operation", operation);
  json.field("purpose", purpose());
  json.field("requester", requester);
  json.field("phase", phase);
  json.field("requested_at", requested_at);
  json.field("reached_at", reached_at);
  json.field("ended_at", ended_at);
  json.field("last", last);
}

std::string explain_attendance(const ScheduledThread& thread, const SafepointProgress* safepoint) {
  if (thread.java == nullptr) return "it runs no Java code, so safepoints do not concern it";
  if (safepoint != nullptr && safepoint->ended_at) {
    if (is_safe(thread.java->state) && thread.state == RunState::Ready) {
      return format("in {}; released, it goes on at its next turn",
                    describe_whereabouts(*thread.java));
    }
    safepoint = nullptr;
  }
  if (safepoint != nullptr && safepoint->arrivals.contains(thread.id)) {
    const std::string& arrival = safepoint->arrivals.at(thread.id);
    if (!arrival.starts_with("reached")) return "it " + arrival;
    return format("it {}, and blocks there until the safepoint ends", arrival);
  }
  if (!is_safe(thread.java->state)) {
    if (is_marker(thread)) return "at work on a cycle; it polls after each small step";
    return explain_running(*thread.java, safepoint != nullptr);
  }
  if (safepoint != nullptr && safepoint->requester_id == thread.id) {
    return "it asked, and waits for the VM thread";
  }
  return explain_safe(*thread.java, safepoint != nullptr);
}

}  // namespace cortado::stepper
