// Memory pools, and the managers that look after them:
//
//                       Eden Space   Survivor Space   Tenured Gen   Metaspace
//   Copy                    x              x
//   MarkSweepCompact        x              x               x
//   Metaspace Manager                                                   x
//
// The library keeps the beans, and the VM knows each by its name.
#include <algorithm>

#include "services/management/management.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/loading/unloading.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/roots/jni_environment.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::management {

// The library's C code fixes the layout of these two.
struct CollectorExtra {
  const char* name;
  char type;  // as in a descriptor
  const char* description;
};

struct CollectionRecord {
  jlong number;  // counted from 1; 0 says that there has been none
  jlong start_millis;
  jlong end_millis;
  jobjectArray usage_before;  // the caller supplies these three, and their room
  jobjectArray usage_after;
  jint extra_capacity;
  jvalue* extras;
  jint extra_count;
};

namespace {

constexpr std::string_view metaspace_pool = "Metaspace";
constexpr std::string_view metaspace_manager = "Metaspace Manager";

const JdkClass pool_bean{"java/lang/management/MemoryPoolMXBean"};
const JdkClass manager_bean{"java/lang/management/MemoryManagerMXBean"};
const JdkField<Object*> pool_name{"sun/management/MemoryPoolImpl", "name"};
const JdkField<Object*> manager_name{"sun/management/MemoryManagerImpl", "name"};

const JdkMethod usage_constructor{"java/lang/management/MemoryUsage", "<init>", "(JJJJ)V"};
const JdkMethod pool_constructor{"sun/management/MemoryPoolImpl", "<init>",
                                 "(Ljava/lang/String;ZJJ)V"};
const JdkMethod manager_constructor{"sun/management/MemoryManagerImpl", "<init>",
                                    "(Ljava/lang/String;)V"};
const JdkMethod collector_constructor{"sun/management/GarbageCollectorImpl", "<init>",
                                      "(Ljava/lang/String;)V"};
// This one adds getLastGcInfo. It is in the module jdk.management, which a program may lack.
constexpr std::string_view extended_collector =
    "com/sun/management/internal/GarbageCollectorExtImpl";
const JdkMethod extended_collector_constructor{extended_collector, "<init>",
                                               "(Ljava/lang/String;)V"};

MemoryUsage metaspace_usage() {
  const Metaspace& space = *vm().metaspace;
  const size_t used = space.used();
  const size_t committed = std::max(used, space.committed());
  return {.used = used, .committed = committed, .max = std::max(committed, metaspace_limit())};
}

std::vector<std::string_view> all_manager_names() {
  std::vector<std::string_view> names{metaspace_manager};
  for (const CollectorReport& collector : vm().heap->collectors()) names.push_back(collector.name);
  return names;
}

// Only the last collector reaches the oldest pool.
bool manages(std::string_view manager, std::string_view pool) {
  if ((manager == metaspace_manager) != (pool == metaspace_pool)) return false;
  return pool != vm().heap->pools().back().name || manager == all_manager_names().back();
}

std::string name_of(const JdkField<Object*>& name_field, jobject bean) {
  return string_text(name_field.get(require_non_null(resolve(bean))));
}

template <typename Report>
size_t index_of(const std::vector<Report>& reports, std::string_view name) {
  for (size_t i = 0; i < reports.size(); i++) {
    if (reports[i].name == name) return i;
  }
  throw_new(errors::illegal_argument, "there is no memory pool or collector named {}", name);
}

MemoryPoolReport report_of_pool(jobject pool) {
  const std::vector<MemoryPoolReport> pools = all_pools();
  return pools[index_of(pools, name_of(pool_name, pool))];
}

CollectorReport report_of_collector(jobject collector) {
  const std::vector<CollectorReport> collectors = vm().heap->collectors();
  return collectors[index_of(collectors, name_of(manager_name, collector))];
}

Object* new_pool_bean(std::string_view name) {
  constexpr int64_t unsupported = -1;
  constexpr int64_t not_set = 0;
  const bool is_heap = name != metaspace_pool;
  // A young space fills up all the time, so a threshold on its use would say nothing.
  const bool is_young = is_heap && name != vm().heap->pools().back().name;
  return pool_constructor.construct(Handle(new_string(name)), is_heap,
                                    is_young ? unsupported : not_set,
                                    is_heap ? not_set : unsupported);
}

Object* new_manager_bean(std::string_view name) {
  const Handle text = new_string(name);
  if (name == metaspace_manager) return manager_constructor.construct(text);
  const bool can_extend = find_class(LoaderData::boot(), extended_collector) != nullptr;
  return (can_extend ? extended_collector_constructor : collector_constructor).construct(text);
}

Array* new_beans(const JdkClass& type, const std::vector<std::string_view>& names,
                 Object* (*new_bean)(std::string_view)) {
  const ArrayHandle beans = new_array_of(type.get(), static_cast<int32_t>(names.size()));
  for (size_t i = 0; i < names.size(); i++) beans.put(i, new_bean(names[i]));
  return beans.get();
}

}  // namespace

std::vector<MemoryPoolReport> all_pools() {
  std::vector<MemoryPoolReport> pools = vm().heap->pools();
  const MemoryUsage metaspace = metaspace_usage();
  MemoryUsage peak = metaspace;
  peak.used = vm().metaspace->peak_used();
  peak.committed = std::max(peak.committed, peak.used);
  peak.max = std::max(peak.max, peak.used);
  pools.push_back({.name = metaspace_pool, .now = metaspace, .peak = peak});
  return pools;
}

Object* new_usage(const MemoryUsage& usage) {
  return usage_constructor.construct(usage.initial, usage.used, usage.committed, usage.max);
}

void fill_usages(const ArrayHandle& array, std::vector<MemoryUsage> usages) {
  usages.resize(array->length());
  for (size_t i = 0; i < usages.size(); i++) array.put(i, new_usage(usages[i]));
}

std::string name_of_pool(jobject pool) { return name_of(pool_name, pool); }
std::string name_of_manager(jobject manager) { return name_of(manager_name, manager); }

Array* pools_of(jobject manager) {
  std::vector<std::string_view> names;
  for (const MemoryPoolReport& pool : all_pools()) {
    if (manager == nullptr || manages(name_of(manager_name, manager), pool.name)) {
      names.push_back(pool.name);
    }
  }
  return new_beans(pool_bean, names, new_pool_bean);
}

Array* managers_of(jobject pool) {
  std::vector<std::string_view> names = all_manager_names();
  std::erase_if(names, [&](std::string_view manager) {
    return pool != nullptr && !manages(manager, name_of(pool_name, pool));
  });
  return new_beans(manager_bean, names, new_manager_bean);
}

Object* memory_usage(jboolean of_heap) {
  return new_usage(of_heap ? vm().heap->usage() : metaspace_usage());
}

Object* pool_usage(jobject pool) { return new_usage(report_of_pool(pool).now); }

Object* pool_peak_usage(jobject pool) { return new_usage(report_of_pool(pool).peak); }

Object* pool_usage_after_collection(jobject pool) {
  const MemoryPoolReport report = report_of_pool(pool);
  return report.name == metaspace_pool ? nullptr : new_usage(report.after_last_collection);
}

void reset_pool_peak(jobject pool) {
  const std::string name = name_of(pool_name, pool);
  if (name != metaspace_pool) vm().heap->reset_peak_usage(index_of(vm().heap->pools(), name));
}

jlong collection_count(jobject collector) { return report_of_collector(collector).collections; }

jlong collection_millis(jobject collector) {
  return report_of_collector(collector).total_nanos / nanos_per_milli;
}

jint describe_collector_extras(jobject /*collector*/, CollectorExtra* extras, jint capacity) {
  if (capacity < collector_extra_count) return 0;
  extras[0] = {"GcThreadCount", 'I', "Number of GC threads"};
  return collector_extra_count;
}

void fill_last_collection(jobject collector, CollectionRecord* record) {
  const CollectorReport report = report_of_collector(collector);
  record->number = report.collections;
  if (report.collections == 0) return;
  record->start_millis = report.last_start / nanos_per_milli;
  record->end_millis = report.last_end / nanos_per_milli;
  fill_usages(resolve(record->usage_before), report.last_before);
  fill_usages(resolve(record->usage_after), report.last_after);
  record->extra_count = collector_extra_count;
  record->extras[0].i = collector_thread_count;
}

}  // namespace cortado::management
