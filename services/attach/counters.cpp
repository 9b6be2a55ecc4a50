#include "services/attach/counters.hpp"

#include <algorithm>

#include "codecache/broker/compile_broker.hpp"
#include "gc/heap/java_heap.hpp"
#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/unloading.hpp"
#include "vm/oops/metaspace.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::attach {
namespace {

using Unit = PerfData::Unit;

// What only an event tells.
class Latest final : public EventSink {
 public:
  struct Compiled {
    std::string method;
    int64_t kind = 0;  // 1 for a whole method, and 2 for a loop
    size_t bytecode_size = 0;
  };
  struct Figures {
    std::string_view cause = "No GC";
    int64_t tenuring_threshold = vm().flags.MaxTenuringThreshold;
    size_t desired_survivor_size = 0;
    size_t unloaded_bytes = 0;
    Compiled success;
    Compiled failure;
  };

  // Never destroyed: threads post until the process ends.
  static Figures figures() {
    static Latest& latest = *new Latest;
    const MutexLock lock(latest.mutex_);
    return latest.figures_;
  }

  void receive(const PostedEvent& event) override {
    const MemoryTagScope tag(MemoryTag::Serviceability);
    const MutexLock lock(mutex_);
    if (const auto* end = event.as<event::CollectionEnd>()) {
      figures_.cause = name_of(end->reason);
    } else if (const auto* ages = event.as<event::TenuringThreshold>()) {
      figures_.tenuring_threshold = ages->threshold;
      figures_.desired_survivor_size = ages->desired_size;
    } else if (const auto* unloaded = event.as<event::ClassesUnloaded>()) {
      figures_.unloaded_bytes += unloaded->size;
    } else if (const auto* done = event.as<event::Compilation>()) {
      const Method& method = *done->java_method;
      auto& latest = done->succeeded ? figures_.success : figures_.failure;
      latest = {format("{} {}", method.holder->name->view(), method.name->view()),
                done->is_osr ? 2 : 1, done->bytecode_size};
    }
  }

 private:
  Latest() {
    for (const EventId id : {EventId::CollectionEnd, EventId::TenuringThreshold,
                             EventId::ClassesUnloaded, EventId::Compilation}) {
      subscribe(id);
    }
  }

  Mutex mutex_;
  Figures figures_;
};

void add_sizes(PerfData& data, std::string_view prefix, const MemoryUsage& usage) {
  data.add_number({prefix, ".used"}, Unit::Bytes, usage.used);
  data.add_number({prefix, ".capacity"}, Unit::Bytes, usage.committed);
  data.add_number({prefix, ".minCapacity"}, Unit::Bytes, usage.initial);
  data.add_number({prefix, ".maxCapacity"}, Unit::Bytes, usage.max);
}

void add_young_generation(PerfData& data, const MemoryUsage& eden, const MemoryUsage& survivors) {
  MemoryUsage empty = survivors;
  empty.used = 0;
  // The two survivor spaces change roles, and jstat numbers them by their place.
  const std::vector<SpaceReport> spaces = heap_spaces();
  const bool is_first_in_use = spaces[1].start < spaces[2].start;
  add_sizes(data, "sun.gc.generation.0.space.0", eden);
  add_sizes(data, "sun.gc.generation.0.space.1", is_first_in_use ? survivors : empty);
  add_sizes(data, "sun.gc.generation.0.space.2", is_first_in_use ? empty : survivors);
  add_sizes(data, "sun.gc.generation.0",
            {eden.initial + 2 * survivors.initial, eden.used + survivors.used,
             eden.committed + 2 * survivors.committed, eden.max + 2 * survivors.max});
}

// A heap without generations counts as old, and its collections as full ones.
void add_heap(PerfData& data) {
  const std::vector<MemoryPoolReport> pools = vm().heap->pools();
  const bool has_young = heap_has_generations() && pools.size() == 3;
  if (has_young) add_young_generation(data, pools[0].now, pools[1].now);
  const MemoryUsage old = has_young ? pools[2].now : vm().heap->usage();
  add_sizes(data, "sun.gc.generation.1", old);
  add_sizes(data, "sun.gc.generation.1.space.0", old);

  const auto add_collector = [&](std::string_view prefix, const CollectorReport& report) {
    data.add_number({prefix, ".invocations"}, Unit::Events, report.collections);
    data.add_number({prefix, ".time"}, Unit::Ticks, report.total_nanos);
  };
  const std::vector<CollectorReport> collectors = vm().heap->collectors();
  add_collector("sun.gc.collector.0", collectors.size() > 1 ? collectors[0] : CollectorReport{});
  add_collector("sun.gc.collector.1", collectors.back());
}

void add_classes(PerfData& data, size_t unloaded_bytes) {
  const size_t used = vm().metaspace->used();
  const MemoryUsage metaspace{0, used, std::max(used, vm().metaspace->committed()),
                              metaspace_limit()};
  add_sizes(data, "sun.gc.metaspace", metaspace);
  add_sizes(data, "sun.gc.compressedclassspace", metaspace);

  const size_t unloaded = unloaded_class_count();
  data.add_number({"java.cls.loadedClasses"}, Unit::Events, loaded_class_count() + unloaded);
  data.add_number({"java.cls.unloadedClasses"}, Unit::Events, unloaded);
  data.add_number({"sun.cls.loadedBytes"}, Unit::Bytes, used + unloaded_bytes);
  data.add_number({"sun.cls.unloadedBytes"}, Unit::Bytes, unloaded_bytes);
  data.add_number({"sun.cls.time"}, Unit::Ticks, class_definition_time());
  // HotSpot counts the classes of its archive apart, and readers add the two.
  for (const char* name : {"java.cls.sharedLoadedClasses", "java.cls.sharedUnloadedClasses",
                           "sun.cls.sharedLoadedBytes", "sun.cls.sharedUnloadedBytes"}) {
    data.add_number({name}, Unit::None, 0);
  }
}

void add_compiler(PerfData& data, const Latest::Figures& latest) {
  constexpr size_t room_for_method = 160;
  CompileBroker* broker = CompileBroker::current();
  const CompilerStatistics totals = broker != nullptr ? broker->statistics() : CompilerStatistics{};
  data.add_number({"sun.ci.totalCompiles"}, Unit::Events, totals.compilations);
  data.add_number({"sun.ci.totalBailouts"}, Unit::Events, totals.bail_outs - totals.overtaken);
  data.add_number({"sun.ci.totalInvalidates"}, Unit::Events, totals.overtaken);
  data.add_number({"java.ci.totalTime"}, Unit::Ticks, totals.compile_time);
  data.add_number({"sun.ci.lastType"}, Unit::None, latest.success.kind);
  data.add_number({"sun.ci.lastSize"}, Unit::Bytes, latest.success.bytecode_size);
  data.add_text("sun.ci.lastMethod", latest.success.method, room_for_method);
  data.add_number({"sun.ci.lastFailedType"}, Unit::None, latest.failure.kind);
  data.add_text("sun.ci.lastFailedMethod", latest.failure.method, room_for_method);
}

}  // namespace

void add_counters(PerfData& data) {
  constexpr size_t room_for_cause = 48;
  static const int64_t start_millis = (clock::wall_time() - clock::uptime()) / nanos_per_milli;
  const Latest::Figures latest = Latest::figures();
  data.add_number({"sun.rt.createVmBeginTime"}, Unit::None, start_millis);
  data.add_number({"sun.os.hrt.frequency"}, Unit::Hertz, nanos_per_second);
  data.add_number({"sun.os.hrt.ticks"}, Unit::Ticks, clock::uptime());
  add_heap(data);
  // The cause of the collection that is under way. None is, while a thread is here.
  data.add_text("sun.gc.cause", "No GC");
  data.add_text("sun.gc.lastCause", latest.cause, room_for_cause);
  if (heap_has_generations()) {
    data.add_number({"sun.gc.policy.tenuringThreshold"}, Unit::None, latest.tenuring_threshold);
    data.add_number({"sun.gc.policy.maxTenuringThreshold"}, Unit::None,
                    vm().flags.MaxTenuringThreshold);
    data.add_number({"sun.gc.policy.desiredSurvivorSize"}, Unit::Bytes,
                    latest.desired_survivor_size);
  }
  add_classes(data, latest.unloaded_bytes);
  add_compiler(data, latest);
}

}  // namespace cortado::attach
