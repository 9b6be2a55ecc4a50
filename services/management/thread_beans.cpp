// ThreadMXBean. A safepoint takes the picture (vm/jdk/threads/thread_snapshot.hpp), and the Java
// objects that show it are made afterwards, while the world runs again.
#include <algorithm>

#include "services/management/management.hpp"
#include "vm/jdk/release/upcalls.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/jdk/threads/thread_snapshot.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/roots/jni_environment.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::management {
namespace {

using Snapshots = std::vector<std::optional<ThreadSnapshot>>;

const JdkClass thread_info{"java/lang/management/ThreadInfo"};
const JdkMethod thread_info_constructor{
    "java/lang/management/ThreadInfo", "<init>",
    "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;"
    "[Ljava/lang/Object;[I[Ljava/lang/Object;)V"};

// A copy, since the array may move.
std::vector<int64_t> read_ids(jlongArray ids) {
  const std::span<int64_t> elements = require_non_null(resolve_array(ids))->elements<int64_t>();
  return {elements.begin(), elements.end()};
}

int32_t state_bits(const ThreadSnapshot& snapshot) {
  constexpr int32_t suspended = 0x100000;
  constexpr int32_t in_native = 0x400000;
  return static_cast<int32_t>(snapshot.status) | (snapshot.is_suspended ? suspended : 0) |
         (snapshot.is_in_native ? in_native : 0);
}

int64_t contention_millis(const StatusTally& tally) {
  return thread_switches.contention_times ? tally.nanos / nanos_per_milli : -1;
}

template <typename Item, typename GetObject>
Array* new_object_array(const JdkClass& type, const std::vector<Item>& items, GetObject get) {
  const ArrayHandle array = new_array_of(type.get(), static_cast<int32_t>(items.size()));
  for (size_t i = 0; i < items.size(); i++) array.put(i, get(items[i]));
  return array.get();
}

Array* new_depth_array(const std::vector<LockedMonitor>& monitors) {
  Array* depths = new_array_of(BasicType::Int, static_cast<int32_t>(monitors.size()));
  std::ranges::transform(monitors, depths->elements<int32_t>().begin(), &LockedMonitor::depth);
  return depths;
}

Object* new_thread_info(const std::optional<ThreadSnapshot>& snapshot) {
  if (!snapshot) return nullptr;
  const Handle stack = new_stack_trace_elements(snapshot->frames);
  const Handle depths = new_depth_array(snapshot->monitors);
  const Handle monitors = new_object_array(jdk::object, snapshot->monitors,
                                           [](const auto& locked) { return locked.object.get(); });
  const Handle synchronizers = new_object_array(jdk::object, snapshot->synchronizers,
                                                [](const auto& kept) { return kept.get(); });
  return thread_info_constructor.construct(
      Handle(snapshot->thread.get()), state_bits(*snapshot), Handle(snapshot->blocker.get()),
      Handle(snapshot->blocker_owner.get()), snapshot->blocked.count,
      contention_millis(snapshot->blocked), snapshot->waited.count,
      contention_millis(snapshot->waited), stack, monitors, depths, synchronizers);
}

// The library says "all the frames" with -1.
size_t depth_limit(jint max_depth) {
  return max_depth < 0 ? SnapshotRequest{}.max_depth : max_depth;
}

// The bean is specified to know nothing of virtual threads, though here they have OS threads too.
bool is_virtual(const ThreadSnapshot& snapshot) {
  return release::is_virtual_thread(snapshot.thread.get());
}

std::vector<ThreadSnapshot> snapshot_platform_threads(const SnapshotRequest& request) {
  std::vector<ThreadSnapshot> all = snapshot_all_threads(request);
  std::erase_if(all, is_virtual);
  return all;
}

Snapshots take_snapshots(jlongArray ids, const SnapshotRequest& request) {
  if (ids == nullptr) {
    std::vector<ThreadSnapshot> all = snapshot_platform_threads(request);
    return {std::make_move_iterator(all.begin()), std::make_move_iterator(all.end())};
  }
  Snapshots snapshots = snapshot_threads(read_ids(ids), request);
  for (std::optional<ThreadSnapshot>& snapshot : snapshots) {
    if (snapshot && is_virtual(*snapshot)) snapshot.reset();
  }
  return snapshots;
}

template <typename Measure>
void measure_each(jlongArray ids, jlongArray results, Measure measure) {
  const std::vector<int64_t> threads = read_ids(ids);
  for (size_t i = 0; i < threads.size(); i++) {
    const int64_t result = measure(threads[i]);
    resolve_array(results)->elements<int64_t>()[i] = result;
  }
}

}  // namespace

jint fill_thread_infos(jlongArray ids, jint max_depth, jobjectArray infos) {
  const Snapshots snapshots = take_snapshots(ids, {.max_depth = depth_limit(max_depth)});
  const ArrayHandle results = resolve(infos);
  for (size_t i = 0; i < snapshots.size(); i++) results.put(i, new_thread_info(snapshots[i]));
  return 0;
}

Array* dump_threads(jlongArray ids, jboolean with_monitors, jboolean with_synchronizers,
                    jint max_depth) {
  const SnapshotRequest request{.max_depth = depth_limit(max_depth),
                                .with_monitors = with_monitors != JNI_FALSE,
                                .with_synchronizers = with_synchronizers != JNI_FALSE};
  return new_object_array(thread_info, take_snapshots(ids, request), new_thread_info);
}

Array* deadlocked_threads(jboolean monitors_only) {
  const std::vector<ThreadSnapshot> all = snapshot_platform_threads({.max_depth = 0});
  std::vector<const ThreadSnapshot*> stuck;
  for (const DeadlockCycle& cycle : find_deadlocks(all, monitors_only == JNI_FALSE)) {
    stuck.insert(stuck.end(), cycle.begin(), cycle.end());
  }
  if (stuck.empty()) return nullptr;
  return new_object_array(jdk::thread, stuck, [](const auto* one) { return one->thread.get(); });
}

Array* monitor_deadlocked_threads() { return deadlocked_threads(JNI_TRUE); }

// It makes no object, so a program can measure what happens between two calls.
jlong allocated_bytes(jlong id) {
  jlong bytes = -1;
  with_thread_of_id(id, [&](const JavaThread& thread) {
    bytes = static_cast<jlong>(vm().heap->allocated_bytes(thread));
  });
  return bytes;
}

void fill_allocated_bytes(jlongArray ids, jlongArray sizes) {
  measure_each(ids, sizes, allocated_bytes);
}

jlong total_allocated_bytes() { return static_cast<jlong>(vm().heap->total_allocated_bytes()); }

jlong cpu_time(jlong id, jboolean with_system_time) {
  return thread_cpu_time(id, with_system_time == JNI_FALSE);
}

void fill_cpu_times(jlongArray ids, jlongArray times, jboolean with_system_time) {
  measure_each(ids, times, [&](jlong id) { return cpu_time(id, with_system_time); });
}

}  // namespace cortado::management
