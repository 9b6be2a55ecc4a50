#include "vm/seeded/stuck_report.hpp"

#include <algorithm>

#include "vm/base/events.hpp"
#include "vm/base/format.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/jdk/threads/thread_snapshot.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/library/thread_fields.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/seeded/scheduler.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado {
namespace {

std::string name_of(const KeptObject& thread) {
  return thread ? string_text(jdk::thread_name.get(thread.get())) : "";
}

bool is_programs_own(const JavaFrame& frame) { return !is_jdk_class(frame.method->holder); }

// The JDK's daemons always wait, and so does the thread that will end the VM.
bool is_worth_reporting(const ThreadSnapshot& thread) {
  if (std::ranges::any_of(thread.frames, is_programs_own)) return true;
  return !thread.frames.empty() && !jdk::thread_is_daemon.get(thread.thread.get());
}

std::string wait_of(const ThreadSnapshot& thread) {
  const auto all = Scheduler::get().threads();
  return describe_wait(**std::ranges::find(all, thread.os_id, &ScheduledThread::id));
}

// The innermost frame, and the program's own frames.
std::string describe_stack(const ThreadSnapshot& thread) {
  constexpr int most_frames = 8;
  std::string text;
  int shown = 0;
  for (const JavaFrame& frame : thread.frames) {
    if (frame.method->is_hidden || (shown > 0 && !is_programs_own(frame))) continue;
    if (++shown > most_frames) return text + "\t...\n";
    text += format("\tat {}\n", describe_frame(frame));
  }
  return text;
}

std::string report_wait(const ThreadSnapshot& thread, bool is_in_cycle) {
  const std::string name = name_of(thread.thread);
  const std::string wait = wait_of(thread);
  const std::string holder = name_of(thread.blocker_owner);
  CORTADO_POST(StuckThread, .thread = name, .wait = wait, .holder = holder,
               .is_in_cycle = is_in_cycle);
  return format("\"{}\" waits {}{}\n{}", name, wait,
                thread.blocker_owner ? format(", which \"{}\" holds", holder) : "",
                describe_stack(thread));
}

std::string describe_cycle(const DeadlockCycle& cycle) {
  std::string text = "Cycle: ";
  for (const ThreadSnapshot* thread : cycle) text += format("\"{}\" -> ", name_of(thread->thread));
  return text + format("\"{}\". Each waits for a lock that the next one holds.\n",
                       name_of(cycle.front()->thread));
}

}  // namespace

void report_stuck_and_halt() {
  const Scheduler& scheduler = Scheduler::get();
  std::string text = format("Deadlock at tick {} with seed {}: no thread can ever run again.\n",
                            scheduler.tick(), scheduler.seed());
  const std::vector<ThreadSnapshot> threads = snapshot_all_threads({});
  {
    // The safepoint's release may have roused some, and they have to be seen waiting.
    const BlockedScope blocked;
    Scheduler::get().let_others_settle();
  }
  const std::vector<DeadlockCycle> cycles = find_deadlocks(threads, true);
  for (const ThreadSnapshot& thread : threads) {
    const auto has_thread = [&](const DeadlockCycle& cycle) {
      return std::ranges::count(cycle, &thread) > 0;
    };
    if (is_worth_reporting(thread))
      text += report_wait(thread, std::ranges::any_of(cycles, has_thread));
  }
  for (const DeadlockCycle& cycle : cycles) text += describe_cycle(cycle);
  if (cycles.empty()) {
    text += "There is no cycle of locks. What they wait for has already happened, or never will.\n";
  }
  write_text(stderr, text);
  halt_vm(stuck_exit_status);
}

}  // namespace cortado
