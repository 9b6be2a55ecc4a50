#include <link.h>

#include <algorithm>

#include "codecache/broker/compile_broker.hpp"
#include "gc/collector.hpp"
#include "gc/heap/java_heap.hpp"
#include "services/recorder/facts.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/runtime/boot_options.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"

namespace cortado::jfr::facts {

std::vector<Setting> settings_of(const Recording& recording) {
  std::vector<Setting> settings;
  for (const EventType* type : distinct_event_types()) {
    const int threshold = type->threshold(recording.options.settings);
    const bool is_enabled = threshold != EventType::never;
    settings.push_back({id_of(*type), "enabled", is_enabled ? "true" : "false"});
    if (threshold > 0) settings.push_back({id_of(*type), "threshold", format("{} ms", threshold)});
  }
  return settings;
}

std::vector<NativeLibrary> native_libraries() {
  std::vector<NativeLibrary> libraries;
  const auto add = [](dl_phdr_info* library, size_t /*size*/, void* list) {
    uintptr_t size = 0;
    for (const auto& part : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
      if (part.p_type == PT_LOAD) size = std::max<uintptr_t>(size, part.p_vaddr + part.p_memsz);
    }
    // The executable has no name here.
    if (library->dlpi_name[0] == '\0') return 0;
    static_cast<std::vector<NativeLibrary>*>(list)->push_back(
        {library->dlpi_name, library->dlpi_addr, library->dlpi_addr + size});
    return 0;
  };
  dl_iterate_phdr(add, &libraries);
  return libraries;
}

std::map<const LoaderData*, ClassCounts> classes_by_loader() {
  std::map<const LoaderData*, ClassCounts> counts;
  for_each_class([&](const Klass* klass) {
    if (klass->kind != KlassKind::Instance) return;
    ClassCounts& of_loader = counts[klass->loader];
    (klass->is_hidden ? of_loader.hidden : of_loader.ordinary)++;
  });
  return counts;
}

std::vector<ThreadLoad> thread_loads() {
  struct Reading {
    int64_t time;
    int64_t user = 0;
    int64_t system = 0;
  };
  static auto& earlier = *new std::map<int64_t, Reading>;  // by the id of a live thread
  std::map<int64_t, Reading> readings;
  std::vector<ThreadLoad> loads;
  const int processors = machine::processor_count();
  vm().threads->for_each([&](const JavaThread& thread) {
    if (thread.thread_object == nullptr || thread.os_id == 0) return;
    const ThreadIdentity identity = identity_of(&thread);
    const Reading before =
        earlier.try_emplace(identity.java_id, Reading{thread.start_time}).first->second;
    const int64_t user = os_thread::user_time(thread.os_id);
    const Reading now{clock::now(), user, os_thread::cpu_time(thread.os_id) - user};
    readings[identity.java_id] = now;
    // DestroyJavaVM goes on in main's OS thread, so its first reading has all of main's time.
    if (before.user + before.system == 0 && now.user + now.system > now.time - before.time) return;
    // The kernel counts user time in coarser steps than the sum, so a difference can be negative.
    const auto share = [&](int64_t used) {
      const int64_t offered = std::max<int64_t>(1, (now.time - before.time) * processors);
      return std::clamp(static_cast<float>(used) / static_cast<float>(offered), 0.0F, 1.0F);
    };
    loads.push_back({identity, share(now.user - before.user), share(now.system - before.system)});
  });
  earlier = std::move(readings);
  return loads;
}

CompilerStatistics compiler_totals() {
  CompileBroker* broker = CompileBroker::current();
  return broker != nullptr ? broker->statistics() : CompilerStatistics{};
}

size_t code_cache_in_use() {
  CompileBroker* broker = CompileBroker::current();
  return broker != nullptr ? broker->code_cache().heap().used() : 0;
}

bool has_marker_thread() { return heap_collector_type().barrier == Barrier::Snapshot; }

std::string java_command() {
  std::string command;
  for (const auto& [key, value] : vm().options->properties) {
    if (key == "sun.java.command") command = value;
  }
  return command;
}

int64_t date_of(int64_t time) {
  return (clock::wall_time() - (clock::now() - time)) / nanos_per_milli;
}

}  // namespace cortado::jfr::facts
