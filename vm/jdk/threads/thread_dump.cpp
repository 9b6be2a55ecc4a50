#include "vm/jdk/threads/thread_dump.hpp"

#include <algorithm>
#include <ctime>

#include "vm/base/format.hpp"
#include "vm/base/host.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/jdk/threads/thread_snapshot.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/thread_fields.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

struct StatusText {
  std::string_view activity;
  std::string_view state;
};

StatusText text_of(ThreadStatus status) {
  switch (status) {
    case ThreadStatus::Sleeping: return {"waiting on condition", "TIMED_WAITING (sleeping)"};
    case ThreadStatus::Parked: return {"waiting on condition", "WAITING (parking)"};
    case ThreadStatus::ParkedTimed: return {"waiting on condition", "TIMED_WAITING (parking)"};
    case ThreadStatus::InObjectWait: return {"in Object.wait()", "WAITING (on object monitor)"};
    case ThreadStatus::InObjectWaitTimed:
      return {"in Object.wait()", "TIMED_WAITING (on object monitor)"};
    case ThreadStatus::BlockedOnMonitor:
      return {"waiting for monitor entry", "BLOCKED (on object monitor)"};
    default: return {"runnable", "RUNNABLE"};
  }
}

std::string name_of(const KeptObject& thread) {
  return string_text(jdk::thread_name.get(thread.get()));
}

std::string address_of(const KeptObject& object) {
  return format("{:#018x}", vm().heap->offset_of(object.get()));
}

std::string type_of(const KeptObject& object) {
  const Klass* klass = object.get()->klass();
  if (!klass->layout.is_mirror()) return klass->external_name();
  return format("java.lang.Class for {}", klass_of_mirror(object.get())->external_name());
}

std::string lock_line(std::string_view relation, const KeptObject& object) {
  return format("\t- {} <{}> (a {})\n", relation, address_of(object), type_of(object));
}

std::string_view relation_to_blocker(const ThreadSnapshot& thread) {
  if (is_parked(thread.status)) return "parking to wait for ";
  if (thread.status != ThreadStatus::BlockedOnMonitor) return "waiting on";
  return thread.released_monitors.empty() ? "waiting to lock" : "waiting to re-lock in wait()";
}

std::string stack_of(const ThreadSnapshot& thread) {
  std::vector<std::string> lines;
  lines.reserve(thread.frames.size());
  for (const JavaFrame& frame : thread.frames)
    lines.push_back(format("\tat {}\n", describe_frame(frame)));
  if (thread.blocker && !lines.empty())
    lines[0] += lock_line(relation_to_blocker(thread), thread.blocker);
  for (const auto* monitors : {&thread.released_monitors, &thread.monitors}) {
    for (const LockedMonitor& monitor : *monitors) {
      if (monitor.depth >= 0) lines[monitor.depth] += lock_line("locked", monitor.object);
    }
  }
  for (const auto& [class_name, depth] : thread.eliminated_monitors)
    lines[depth] += format("\t- eliminated <owner is scalar replaced> (a {})\n", class_name);
  std::string text;
  for (const std::string& line : lines) text += line;
  return text;
}

std::string synchronizers_of(const ThreadSnapshot& thread) {
  std::string text = "   Locked ownable synchronizers:\n";
  for (const KeptObject& lock : thread.synchronizers) {
    text += format("\t- <{}> (a {})\n", address_of(lock), type_of(lock));
  }
  return thread.synchronizers.empty() ? text + "\t- None\n" : text;
}

std::string heading_of(const ThreadSnapshot& thread) {
  const Object* object = thread.thread.get();
  const int64_t cpu_time =
      thread.os_id == 0 ? 0 : std::max<int64_t>(os_thread::cpu_time(thread.os_id), 0);
  const StatusText status = text_of(thread.status);
  return format(
      "\"{}\" #{} {}prio={} os_prio=0 cpu={:.2f}ms elapsed={:.2f}s tid={:#018x} nid={:#x} {}\n"
      "   java.lang.Thread.State: {}\n",
      name_of(thread.thread), thread.id, jdk::thread_is_daemon.get(object) ? "daemon " : "",
      jdk::thread_priority.get(object), static_cast<double>(cpu_time) / nanos_per_milli,
      static_cast<double>(clock::now() - thread.start_time) / nanos_per_second,
      host_traits().hides_process ? thread.os_id : jdk::thread_address.get(object), thread.os_id,
      status.activity, status.state);
}

std::string describe_need(const ThreadSnapshot& thread) {
  const std::string address = address_of(thread.blocker);
  const std::string type = type_of(thread.blocker);
  if (is_parked(thread.status)) {
    return format("waiting for ownable synchronizer {}, (a {})", address, type);
  }
  // HotSpot gives the ObjectMonitor's address first. Here the object is all there is.
  return format("waiting to lock monitor {0} (object {0}, a {1})", address, type);
}

std::string describe_deadlock(const DeadlockCycle& cycle) {
  std::string text = "Found one Java-level deadlock:\n=============================\n";
  for (const ThreadSnapshot* thread : cycle) {
    text += format("\"{}\":\n  {},\n  which is held by \"{}\"\n\n", name_of(thread->thread),
                   describe_need(*thread), name_of(thread->blocker_owner));
  }
  text += "Java stack information for the threads listed above:\n";
  text += "===================================================\n";
  for (const ThreadSnapshot* thread : cycle) {
    text += format("\"{}\":\n{}", name_of(thread->thread), stack_of(*thread));
  }
  return text + "\n";
}

std::string local_time() {
  const time_t seconds = clock::wall_time() / nanos_per_second;
  tm fields{};
  char text[sizeof "2000-01-01 00:00:00"] = "";
  strftime(text, sizeof text, "%F %T", localtime_r(&seconds, &fields));
  return text;
}

}  // namespace

// Nothing after the snapshot can collect, so an object has one address throughout the text.
std::string thread_dump(bool with_synchronizers) {
  const std::vector<ThreadSnapshot> threads =
      snapshot_all_threads({.with_monitors = true, .with_synchronizers = with_synchronizers});
  std::string text =
      format("{}\nFull thread dump cortado ({}):\n\n", local_time(), CORTADO_VERSION);
  for (const ThreadSnapshot& thread : threads) {
    text += heading_of(thread) + stack_of(thread) + "\n";
    if (with_synchronizers) text += synchronizers_of(thread) + "\n";
  }

  const std::vector<DeadlockCycle> cycles = find_deadlocks(threads, true);
  for (const DeadlockCycle& cycle : cycles) text += describe_deadlock(cycle);
  if (!cycles.empty()) {
    text += format("Found {} deadlock{}.\n\n", cycles.size(), cycles.size() == 1 ? "" : "s");
  }
  return text;
}

}  // namespace cortado
