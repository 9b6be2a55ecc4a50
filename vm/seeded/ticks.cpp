#include "vm/seeded/ticks.hpp"

#include <new>
#include <utility>

#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/words.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/thread_fields.hpp"
#include "vm/runtime/mapping_faults.hpp"
#include "vm/runtime/safepoint.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"
#include "vm/seeded/scheduler.hpp"
#include "vm/seeded/stuck_report.hpp"

namespace cortado {
namespace {

void sample_if_due(const JavaThread& thread) {
  if (Scheduler::get().take_due_sample()) CORTADO_POST(ExecutionSample, .thread = thread.name());
}

// Returns whether the turn was over. The thread calls itself InJava meanwhile, so that a safepoint
// waits for it, as it would for a thread that the OS has taken off its processor.
bool switch_out_in_java_if_due() {
  JavaThread& thread = JavaThread::current();
  sample_if_due(thread);
  pause_mapping_fault();
  const ThreadState running = thread.state;
  thread.set_running_state(ThreadState::InJava);
  Scheduler& scheduler = Scheduler::get();
  if (scheduler.is_watching_bytecodes()) scheduler.observer()->at_back_edge();
  const bool was_due = scheduler.end_turn_if_over();
  thread.set_running_state(running);
  return was_due;
}

// A hash state of 0 makes each thread draw a new one, from the restarted entropy.
void restart(std::string_view cause) {
  vm().threads->for_each([](JavaThread& thread) { thread.hash_state = 0; });
  Scheduler& scheduler = Scheduler::get();
  scheduler.restart();
  CORTADO_POST(StartMark, .cause = cause, .seed = static_cast<int64_t>(scheduler.seed()));
}

std::string describe_object(const Object* object) {
  return format("{} <{:#x}>", with_article(object->klass()->external_name()),
                vm().heap->offset_of(object));
}

std::string describe_java_wait(const JavaThread& thread) {
  const ThreadStatus status = thread.status.current;
  if (thread.attendance.is_stopped) return "for the safepoint to end";
  if ((thread.poll_word & poll_bits::suspend) != 0) return "to be resumed";
  if (status == ThreadStatus::Sleeping) return "for its sleep to end";
  if (is_parked(status)) {
    const Object* blocker = jdk::thread_park_blocker.get(thread.thread_object);
    return blocker == nullptr ? "to be unparked" : "to be unparked by " + describe_object(blocker);
  }
  const Object* monitor = thread.awaited_monitor;
  if (monitor == nullptr) return "for another thread, inside the VM";
  if (status == ThreadStatus::BlockedOnMonitor) return "to lock " + describe_object(monitor);
  for (const ScheduledThread* other : Scheduler::get().threads()) {
    if (other->java != nullptr && other->java->thread_object == monitor) {
      return format("for \"{}\" to end", name_of(*other));
    }
  }
  return "to be notified on " + describe_object(monitor);
}

}  // namespace

// Another thread may have asked for a safepoint while this one was switched out.
void end_of_turn() {
  if (!switch_out_in_java_if_due()) return;
  JavaThread& thread = JavaThread::current();
  const ThreadState running = thread.state;
  thread.allow_safepoint();
  thread.set_running_state(running);
}

void end_of_turn_without_poll() { switch_out_in_java_if_due(); }

void take_tick_for_bytecode(const Registers& registers, FunctionRef<bool()> is_at_breakpoint) {
  JavaThread& thread = JavaThread::current();
  Scheduler& scheduler = Scheduler::get();
  thread.set_running_state(ThreadState::InJava);
  sample_if_due(thread);
  pause_mapping_fault();
  scheduler.end_turn_if_over();
  // The observer may end the turn, and then hears of the same bytecode again.
  while (scheduler.is_watching_bytecodes() || is_at_breakpoint()) {
    scheduler.observer()->before_bytecode(registers);
    if (!scheduler.end_turn_if_over()) break;
  }
  // Last, so that the bytecode is paid for by the turn in which it runs.
  thread.ticks_left--;
}

void announce_free_bytecode(const Registers& registers) {
  JavaThread::current().set_running_state(ThreadState::InJava);
  Scheduler::get().observer()->before_bytecode(registers);
}

void announce_throw() {
  if (ScheduleObserver* observer = Scheduler::get().observer()) observer->throwing();
}

bool is_free_code(const Method& method) {
  return is_seeded_run() && vm().flags.FreeJdkCode && is_jdk_class(method.holder);
}

bool costs_ticks(const Method& method) { return is_seeded_run() && !is_free_code(method); }

void start_seeded_run(const Flags& flags) {
  Scheduler::start(flags.Seed,
                   [] { run_on_helper_thread("Stuck Reporter", report_stuck_and_halt); });
  // How much small work the JDK's code asks for differs between releases, as its bytecodes do.
  constexpr int64_t least_work_that_is_not_free = 50'000;
  if (flags.FreeJdkCode) Scheduler::get().set_least_timed_work(least_work_that_is_not_free);
}

// The JDK's own threads first finish starting up, so that main always begins with them asleep.
void mark_start_of_main() {
  if (!is_seeded_run()) return;
  {
    const BlockedScope blocked;
    Scheduler::get().let_others_settle();
  }
  restart("main");
}

void mark_start() {
  vm().heap->collect(GcCause::StartMark);
  if (is_seeded_run()) restart("the program's mark");
}

void stay_in_native(int64_t ticks) {
  const int64_t end = clock::deadline_in(ticks);
  const NativeScope native;
  if (is_seeded_run()) return Scheduler::get().spend(ticks);
  while (clock::now() < end) Parker::current().park(end);
}

// During a safepoint's operation the name, which is in the heap, may be on the move.
std::string name_of(const ScheduledThread& thread) {
  const bool can_ask = thread.java != nullptr && thread.java->thread_object != nullptr &&
                       !vm().vm_thread->is_at_safepoint();
  return can_ask ? thread.java->name() : thread.name;
}

std::string describe_wait(const ScheduledThread& thread) {
  if (thread.state == RunState::Outside) {
    return thread.outside_reason == OutsideReason::Input ? "for input"
                                                         : "for a system call to return";
  }
  if (thread.state != RunState::Waiting) return "";
  return thread.java != nullptr ? describe_java_wait(*thread.java) : "for work";
}

void run_on_helper_thread(std::string name, std::function<void()> task) {
  constexpr size_t stack_size = megabyte;
  const auto body = [name, task = std::move(task)] {
    os_thread::set_current_name(name);
    JavaThread& thread = JavaThread::attach();
    task();
    thread.detach();
  };
  if (!os_thread::start(stack_size, body)) throw std::bad_alloc();
  ScheduledThread& helper = *Scheduler::get().threads().back();
  helper.name = std::move(name);
  Scheduler::get().run_next(helper);
}

}  // namespace cortado
