#include "services/nmt/native_memory_tracking.hpp"

#include "services/crash/crash_report.hpp"
#include "services/nmt/report/command.hpp"
#include "services/nmt/tracker.hpp"
#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/safepoint.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::nmt {
namespace {

constexpr size_t worker_stack_size = 128 * kilobyte;

thread_local Recorders::Slot* current_slot = nullptr;

class Tracking final : public MemoryObserver {
 public:
  [[gnu::flatten]] void observe(const MemoryChange& change, const void* caller_stack) override {
    tracker.record(current_slot != nullptr ? *current_slot : choose_slot(), change, caller_stack);
  }

  Tracker tracker;
  Command command{tracker};
  Recorders::Slot global_slot{tracker.recorders()};  // for threads that are not attached
  bool is_wanted = false;
  bool prints_at_end = false;

 private:
  // An ending thread may still free memory after its own slot is gone.
  struct OwnSlot {
    Tracking& tracking;
    Recorders::Slot slot{tracking.tracker.recorders()};

    ~OwnSlot() { current_slot = &tracking.global_slot; }
  };

  [[gnu::noinline]] Recorders::Slot& choose_slot() {
    if (JavaThread::current_or_null() == nullptr) return global_slot;
    thread_local OwnSlot own{*this};
    return *(current_slot = &own.slot);
  }
};

// Never destroyed: threads allocate until the process ends.
Tracking* tracking = nullptr;

bool is_on() { return tracking != nullptr && tracking->is_wanted; }

std::optional<Level> wanted_level(const Flags& flags) {
  const std::string& name = flags.NativeMemoryTracking;
  if (name == "detail") return Level::Detail;
  if (name != "summary" && name != "off") {
    throw StartupError{
        format("-XX:NativeMemoryTracking={} is not valid. Use off, summary or detail.", name)};
  }
  if (name == "off" && !flags.PrintNMTStatistics) return std::nullopt;
  return Level::Summary;
}

void start_worker() {
  // If the system has no room for it, the recording threads do its work.
  std::ignore = os_thread::start(worker_stack_size, [] {
    os_thread::set_current_name("NMT Worker");
    if (ScheduledThread* scheduled = Scheduler::caller()) scheduled->is_unobtrusive = true;
    tracking->tracker.run_worker();
  });
}

void count_classes_and_threads(MemoryReport& report) {
  report.classes = loaded_class_count();
  report.threads = 0;
  vm().threads->for_each([&](JavaThread& /*thread*/) { report.threads++; });
}

void write_crash_section() {
  tracking->tracker.shut_down(ShutdownReason::ErrorReport);
  const Totals& totals = tracking->tracker.latest_totals();
  for (size_t i = 0; i < category_count; i++) {
    const Usage& usage = totals.categories[i];
    if (usage.reserved() == 0) continue;
    write_crash_line(format("{} (reserved={}KB, committed={}KB)", category_names[i],
                            usage.reserved() / kilobyte, usage.committed() / kilobyte));
  }
}

void end_tracking(ShutdownReason reason) {
  Tracker& tracker = tracking->tracker;
  if (tracking->prints_at_end) {
    write_text(stdout, overview_text(tracker.report(Level::Summary)));
    // In bytes, as HotSpot prints it at exit.
    write_text(stdout,
               run_command(tracker.level() == Level::Detail ? "detail scale=B" : "scale=B"));
  }
  tracker.shut_down(reason);
  CORTADO_POST(NativeMemoryState, .state = tracker.description());
}

}  // namespace

void bootstrap() {
  tracking = new Tracking;
  memory_observer = tracking;
  report_memory(MemoryAction::Malloc, tracking, sizeof(Tracking), MemoryTag::NMT);
}

void apply_flags(const Flags& flags) {
  const MemoryTagScope tag(MemoryTag::NMT);
  const std::optional<Level> level = wanted_level(flags);
  if (!level) {
    memory_observer = nullptr;
    tracking->tracker.shut_down(ShutdownReason::NotWanted);
    return;
  }
  tracking->is_wanted = true;
  tracking->prints_at_end = flags.PrintNMTStatistics;
  tracking->tracker.start(*level);
  add_crash_section("Native memory, as of the last merge", write_crash_section);
}

void join_vm() {
  if (!is_on()) return;
  start_worker();  // no sooner, or a seeded run would not schedule it
  CORTADO_POST(NativeMemoryState, .state = tracking->tracker.description());
  tracking->command.add_counts = count_classes_and_threads;
  vm().vm_thread->safepoint().add_cleanup_task("sync native memory recorders",
                                               [] { tracking->tracker.sync_at_safepoint(); });
  at_vm_exit([] { end_tracking(ShutdownReason::Exit); });
}

void mark_start_of_main() {
  report_memory(MemoryAction::StartOfMain, nullptr);
  // How many records the launcher left depends on its paths, which must not show in later events.
  if (is_on() && Scheduler::caller() != nullptr) tracking->tracker.merge_everything();
}

void note_failed_start() {
  if (is_on()) end_tracking(ShutdownReason::FailedStart);
}

std::string run_command(std::string_view arguments) {
  if (is_on()) return tracking->command.run(arguments);
  throw attach::CommandError{
      "Native memory tracking is not enabled. Start with -XX:NativeMemoryTracking=summary."};
}

std::optional<Totals> present_totals() {
  if (!is_on() || !tracking->tracker.can_merge()) return std::nullopt;
  return tracking->tracker.present_totals();
}

std::optional<MemoryReport> summary_report() {
  if (!is_on()) return std::nullopt;
  return tracking->tracker.report(Level::Summary);
}

}  // namespace cortado::nmt
