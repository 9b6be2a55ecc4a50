#include "services/stepper/explanations.hpp"

#include <algorithm>
#include <utility>

#include "services/common/wording.hpp"
#include "services/stepper/pictures/lock_picture.hpp"
#include "services/stepper/pictures/object_catalog.hpp"
#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/library/thread_fields.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

std::string describe_exception(const Object* exception) {
  const Object* message = jdk::throwable_message.get(exception);
  const std::string name = short_name(exception->klass());
  return message == nullptr ? name : format("{} ({})", name, text_of_string(message));
}

}  // namespace

std::string explain_arrival(const ScheduledThread& thread, const SafepointProgress& safepoint) {
  const int64_t rest = std::ssize(safepoint.awaited);
  return format("{} {}. {}", thread_name(thread), safepoint.arrivals.at(thread.id),
                rest == 0 ? "It was the last, so the world is now stopped."
                          : format("{} to go.", counted(rest, "thread")));
}

std::string explain_changed_words(const std::map<std::string, int>& count_by_thread,
                                  const SafepointProgress& safepoint) {
  if (count_by_thread.empty()) return "";
  int total = 0;
  for (const auto& entry : count_by_thread) total += entry.second;
  std::string example = count_by_thread.begin()->first;
  for (const std::string& name : {safepoint.requester, safepoint.last_name}) {
    if (count_by_thread.contains(name)) example = name;
  }
  return format(" {} of the program changed; see frame {}.", counted(total, "stack slot"), example);
}

std::string explain_throw(const ScheduledThread& thread, const Object* exception,
                          const ExceptionFate& fate) {
  const std::string thrown =
      format("{} throws {} in {}.", thread_name(thread), describe_exception(exception),
             describe_whereabouts(*thread.java));
  if (fate.is_uncaught) return thrown + " No frame catches it, so the thread will end.";
  if (!fate.catcher) return thrown + " It passes to the VM, which called this code.";
  return format("{} {} will catch it.", thrown, describe_place(*fate.catcher));
}

std::string explain_position(const ScheduledThread& thread, bool is_at_line) {
  const std::optional<Frame> top = top_frame(*thread.java);
  const std::string name = thread_name(thread);
  if (!top) return name + " is in the VM.";
  if (top->is_compiled() && is_at_line)
    return format("{} is about to run the compiled code of {}.", name, describe_place(*top));
  if (top->is_compiled())
    return format("{} is at a poll in the compiled code of {}.", name, describe_place(*top));
  return format("{} is about to run {} in {}.", name,
                Bytecode(top->method->code, top->bci).to_string(top->method->holder->pool),
                describe_place(*top));
}

std::string explain_switch(int previous) {
  const ScheduledThread* thread = find_thread(previous);
  if (thread == nullptr) return "The last thread has ended.";
  const std::string wait = describe_blocker(*thread);
  const std::string name = thread_name(*thread);
  return wait.empty() ? format("The scheduler took the turn from {}.", name)
                      : format("{} now waits {}.", name, wait);
}

namespace {

bool keeps_vm_alive(const JavaThread& thread) {
  return thread.thread_object != nullptr && !jdk::thread_is_daemon.get(thread.thread_object);
}

// After main, its thread waits without any frame for the other non-daemon threads.
bool waits_to_end_vm(const ScheduledThread* thread) {
  return thread->java != nullptr && keeps_vm_alive(*thread->java) && !top_frame(*thread->java);
}

// The JDK's daemons always wait, so they are no news.
bool is_part_of_deadlock(const ScheduledThread* thread) {
  if (thread->java == nullptr || waits_to_end_vm(thread)) return false;
  return keeps_vm_alive(*thread->java) || newest_program_frame(*thread->java);
}

}  // namespace

std::string explain_deadlock() {
  constexpr int most_lines = 20;
  std::string text = "Deadlock: no thread can ever run again.";
  const auto threads = Scheduler::get().threads();
  if (std::ranges::any_of(threads, waits_to_end_vm)) {
    text += "\n  main has ended, but the VM stays until every non-daemon thread has ended too.";
  }
  int lines = 0;
  for (const ScheduledThread* thread : threads) {
    if (!is_part_of_deadlock(thread)) continue;
    if (++lines > most_lines) return text + "\n  ...";
    text += format("\n  {}, in {}, waits {}.", thread_name(*thread),
                   describe_whereabouts(*thread->java), describe_blocker(*thread));
  }
  return text;
}

}  // namespace cortado::stepper
