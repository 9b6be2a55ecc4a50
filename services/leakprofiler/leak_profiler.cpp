#include "services/leakprofiler/leak_profiler.hpp"

#include <atomic>
#include <new>

#include "services/leakprofiler/path_finder.hpp"
#include "services/leakprofiler/report_text.hpp"
#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado::leaks {
namespace {

class Profiler final : public EventSink {
 public:
  // Never destroyed: daemon threads allocate until the process ends.
  static Profiler& get() {
    static Profiler& profiler = *new Profiler;
    return profiler;
  }

  void change_users(int difference) {
    const MutexLock lock(mutex_);
    users_ += difference;
    for (const EventId id :
         {EventId::AllocationSample, EventId::CollectionEnd, EventId::ClassesUnloaded}) {
      users_ > 0 ? subscribe(id) : unsubscribe(id);
    }
    if (users_ == 0) forget_samples();
  }

  bool has_users() const { return users_ > 0; }

  void read(FunctionRef<void(const SampleSet&)> action) {
    const MutexLock lock(mutex_);
    action(samples_);
  }

  void receive(const PostedEvent& event) override {
    const MemoryTagScope tag(MemoryTag::Tracing);
    if (const auto* picked = event.as<event::AllocationSample>()) add(*picked);
    if (const auto* end = event.as<event::CollectionEnd>()) after_collection(*end);
    if (event.as<event::ClassesUnloaded>() != nullptr) {
      const MutexLock lock(mutex_);
      samples_.forget_dying_frames();
    }
  }

 private:
  void add(const event::AllocationSample& picked) {
    Sample sample{.weight = picked.weight,
                  .site = std::string(picked.site),
                  .stack = current_stack(),
                  .thread = current_identity(),
                  .time = clock::now(),
                  .heap_used = heap_used_ != 0 ? heap_used_ : vm().heap->usage().used};
    const MutexLock lock(mutex_);
    samples_.add(picked.object, std::move(sample));
  }

  void after_collection(const event::CollectionEnd& end) {
    // A cycle keeps all that is allocated while it marks, so only earlier samples have survived it.
    if (end.pause != CollectionKind::MarkEnd) judged_up_to_ = clock::now();
    if (barriers::is_marking) return;  // nothing has died yet
    const MutexLock lock(mutex_);
    heap_used_ = end.used_after;
    if (end.reason == GcCause::StartMark) return forget_samples();
    samples_.after_collection(judged_up_to_);
  }

  void forget_samples() { samples_ = SampleSet(vm().flags.LeakSampleCount); }

  Mutex mutex_;
  SampleSet samples_ = SampleSet(vm().flags.LeakSampleCount);
  std::atomic<int> users_ = 0;
  uint64_t heap_used_ = 0;    // after the latest collection, if any; it changes only at safepoints
  int64_t judged_up_to_ = 0;  // the latest time of a sample that the collection could have freed
};

// The report is read after the pause.
void pin_classes(Report& report) {
  const auto pin = [&](const ObjectView& object) {
    report.classes.add(object.klass);
    report.classes.add(object.mirrored);
  };
  for (const Finding& finding : report.findings) {
    for (const auto& frame : finding.sample.stack.frames) report.classes.add(frame.method->holder);
    for (const Hop& hop : finding.path.hops) {
      pin(hop.from);
      pin(hop.to);
    }
    pin(finding.path.target);
  }
}

void announce(const Report& report) {
  for (const Finding& finding : report.findings) {
    const Path& path = finding.path;
    CORTADO_POST(LeakSample, .object_class = path.target.klass->external_name(),
                 .site = finding.sample.site, .weight = finding.sample.weight,
                 .root = path.root ? path.root->description : "an unknown root",
                 .hops = path.length(), .finding = &finding);
  }
  int64_t rank = 0;
  for (const Suspect& suspect : report.suspects) {
    CORTADO_POST(LeakSuspect, .rank = ++rank, .holder = suspect.holder, .site = suspect.site,
                 .estimated_size = suspect.estimated_size, .samples = suspect.samples);
  }
}

void print_at_first_out_of_memory() {
  static std::atomic<bool> has_printed = false;
  if (has_printed.exchange(true)) return;
  print(stdout, "\nLeak report, at the first OutOfMemoryError\n{}", report_text());
}

}  // namespace

void join_vm() {
  if (!vm().flags.PrintLeakReport) return;
  add_user();
  before_out_of_memory = print_at_first_out_of_memory;
  at_vm_exit([] { print(stdout, "\nLeak report, at exit\n{}", report_text()); });
}

void add_user() { Profiler::get().change_users(1); }
void remove_user() { Profiler::get().change_users(-1); }
bool is_sampling() { return Profiler::get().has_users(); }

void observe(const PostedEvent& event) { Profiler::get().receive(event); }

Report examine() {
  const MemoryTagScope tag(MemoryTag::Tracing);
  std::vector<Object*> objects;
  std::vector<Sample> samples;
  Profiler::get().read([&](const SampleSet& set) {
    const auto take = [&](Object* object, const Sample& sample) {
      objects.push_back(object);
      samples.push_back(sample);
    };
    set.for_each_old(take);
    set.for_each_new(take);
  });
  std::vector<Path> paths = find_paths(objects);
  name_thread_locals(paths);

  Report report;
  for (size_t i = 0; i < paths.size(); i++) {
    if (paths[i].root) report.findings.push_back({std::move(samples[i]), std::move(paths[i])});
  }
  pin_classes(report);
  report.suspects = rank_suspects(report.findings);
  return report;
}

Path explain(Object* object) {
  std::vector<Path> paths = find_paths({&object, 1});
  name_thread_locals(paths);
  return std::move(paths.front());
}

Report report_with_paths() {
  Report report;
  vm().vm_thread->execute("JFROldObject", [&] { report = examine(); });
  announce(report);
  return report;
}

void report_without_paths() {
  Report report;
  Profiler::get().read([&](const SampleSet& set) {
    set.for_each_old([&](const Object* object, const Sample& sample) {
      report.findings.push_back({sample, {.target = ObjectView::of(object)}});
    });
  });
  announce(report);
}

std::string report_text() {
  try {
    return as_text(report_with_paths());
  } catch (const std::bad_alloc&) {
    return format("{}\n", no_room_to_search);
  }
}

}  // namespace cortado::leaks
