#include "vm/jdk/threads/thread_snapshot.hpp"

#include <unordered_map>

#include "vm/base/os/os_thread.hpp"
#include "vm/jdk/release/upcalls.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/library/thread_fields.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

constexpr std::string_view synchronizer_name =
    "java/util/concurrent/locks/AbstractOwnableSynchronizer";
const JdkClass synchronizer{synchronizer_name};
const JdkField<Object*> synchronizer_owner{synchronizer_name, "exclusiveOwnerThread"};

// Leaves out threads whose Thread object is still being constructed, or has ended.
void for_each_live_thread(FunctionRef<void(JavaThread&)> action) {
  vm().threads->for_each([&](JavaThread& thread) {
    const Object* object = thread.thread_object;
    if (object == nullptr || jdk::thread_address.get(object) == 0) return;
    if (jdk::thread_id.get(object) != 0) action(thread);
  });
}

Object* owner_of_synchronizer(const Object* object) {
  return synchronizer.is_superclass_of(object->klass()) ? synchronizer_owner.get(object) : nullptr;
}

// Takes the snapshots of one safepoint. Objects do not record their owners in a form that can be
// looked up, so it first finds out who owns what.
class Photographer {
 public:
  explicit Photographer(const SnapshotRequest& request) : request_(request) {
    vm().threads->for_each([&](JavaThread& thread) {
      for (const HeldLock& lock : thread.locks.entries()) {
        if (lock.object != thread.awaited_monitor)
          monitor_owners_[lock.object] = thread.thread_object;
      }
    });
    if (!request.with_synchronizers) return;
    vm().heap->for_each_object([&](Object* object) {
      // A walk also finds garbage, which the program is about to get back.
      if (const Object* owner = owner_of_synchronizer(object))
        synchronizers_[owner].push_back(barriers::after_weak_read(object));
    });
  }

  ThreadSnapshot take(const JavaThread& thread) {
    StatusHistory history = thread.status;
    history.settle(clock::now());
    ThreadSnapshot snapshot{
        .thread = KeptObject(thread.thread_object),
        .id = jdk::thread_id.get(thread.thread_object),
        .os_id = thread.os_id,
        .start_time = thread.start_time,
        .status = history.current,
        .is_in_native = thread.attendance.state_when_asked == ThreadState::InNative,
        .is_suspended = (thread.poll_word & poll_bits::suspend) != 0,
        .blocked = history.blocked,
        .waited = history.waited};
    if (request_.max_depth > 0) snapshot.frames = capture_stack(thread, request_.max_depth);
    for (const JavaFrame& frame : snapshot.frames) snapshot.classes.add(frame.method->holder);
    add_blocker(snapshot, thread);
    if (request_.with_monitors) add_monitors(snapshot, thread);
    for (Object* owned : synchronizers_[thread.thread_object])
      snapshot.synchronizers.emplace_back(owned);
    return snapshot;
  }

 private:
  void add_blocker(ThreadSnapshot& snapshot, const JavaThread& thread) {
    if (thread.awaited_monitor != nullptr) {
      snapshot.blocker = KeptObject(thread.awaited_monitor);
      snapshot.blocker_owner = KeptObject(monitor_owners_[thread.awaited_monitor]);
    } else if (is_parked(snapshot.status)) {
      Object* blocker = jdk::thread_park_blocker.get(thread.thread_object);
      snapshot.blocker = KeptObject(blocker);
      if (blocker != nullptr) snapshot.blocker_owner = KeptObject(owner_of_synchronizer(blocker));
    }
  }

  // Those locked by frames beyond the requested depth are left out, as on HotSpot.
  static void add_monitors(ThreadSnapshot& snapshot, const JavaThread& thread) {
    std::unordered_map<const void*, int> depths{{nullptr, -1}};
    for (int depth = 0; depth < std::ssize(snapshot.frames); depth++) {
      depths[snapshot.frames[depth].id] = depth;
    }
    const std::span<HeldLock> locks = thread.locks.entries();
    for (auto lock = locks.rbegin(); lock != locks.rend(); ++lock) {
      const auto depth = depths.find(lock->frame);
      if (depth == depths.end()) continue;
      const bool is_released = lock->object == thread.awaited_monitor;
      auto& list = is_released ? snapshot.released_monitors : snapshot.monitors;
      list.push_back({KeptObject(lock->object), depth->second});
    }
    vm().engine->visit_eliminated_locks(thread, [&](EliminatedLock lock) {
      if (const auto depth = depths.find(lock.frame); depth != depths.end())
        snapshot.eliminated_monitors.push_back({lock.klass->external_name(), depth->second});
    });
  }

  const SnapshotRequest& request_;
  std::unordered_map<const Object*, Object*> monitor_owners_;
  std::unordered_map<const Object*, std::vector<Object*>> synchronizers_;
};

// For each thread, the one that holds the lock that it needs.
std::unordered_map<const ThreadSnapshot*, const ThreadSnapshot*> waits_for_graph(
    std::span<const ThreadSnapshot> all, bool with_synchronizers) {
  std::unordered_map<const Object*, const ThreadSnapshot*> by_object;
  for (const ThreadSnapshot& snapshot : all) by_object[snapshot.thread.get()] = &snapshot;

  std::unordered_map<const ThreadSnapshot*, const ThreadSnapshot*> waits_for;
  for (const ThreadSnapshot& snapshot : all) {
    const bool needs_lock = snapshot.status == ThreadStatus::BlockedOnMonitor ||
                            (with_synchronizers && is_parked(snapshot.status));
    if (needs_lock) waits_for[&snapshot] = by_object[snapshot.blocker_owner.get()];
  }
  return waits_for;
}

}  // namespace

KeptObject::KeptObject(Object* object)
    : root_(object == nullptr ? nullptr : vm().strong_roots->add(object)) {}

void KeptObject::Release::operator()(Object** root) const { vm().strong_roots->remove(root); }

std::vector<ThreadSnapshot> snapshot_all_threads(const SnapshotRequest& request) {
  std::vector<ThreadSnapshot> snapshots;
  vm().vm_thread->execute("ThreadDump", [&] {
    const MemoryTagScope tag(MemoryTag::Serviceability);
    Photographer photographer(request);
    for_each_live_thread(
        [&](JavaThread& thread) { snapshots.push_back(photographer.take(thread)); });
  });
  return snapshots;
}

std::vector<std::optional<ThreadSnapshot>> snapshot_threads(std::span<const int64_t> ids,
                                                            const SnapshotRequest& request) {
  std::vector<std::optional<ThreadSnapshot>> snapshots(ids.size());
  vm().vm_thread->execute("ThreadDump", [&] {
    const MemoryTagScope tag(MemoryTag::Serviceability);
    std::unordered_map<int64_t, const JavaThread*> by_id;
    for_each_live_thread(
        [&](JavaThread& thread) { by_id[jdk::thread_id.get(thread.thread_object)] = &thread; });
    Photographer photographer(request);
    for (size_t i = 0; i < ids.size(); i++) {
      if (const JavaThread* thread = by_id[ids[i]]) snapshots[i] = photographer.take(*thread);
    }
  });
  return snapshots;
}

// A thread needs at most one lock, so there is a single path to follow from each. A walk that
// comes upon its own trail has found a cycle; one that meets an earlier walk's has nothing new.
std::vector<DeadlockCycle> find_deadlocks(std::span<const ThreadSnapshot> all,
                                          bool with_synchronizers) {
  auto waits_for = waits_for_graph(all, with_synchronizers);
  std::unordered_map<const ThreadSnapshot*, const ThreadSnapshot*> reached_from;
  std::vector<DeadlockCycle> cycles;
  for (const ThreadSnapshot& start : all) {
    const ThreadSnapshot* thread = &start;
    while (thread != nullptr && reached_from.emplace(thread, &start).second) {
      thread = waits_for[thread];
    }
    if (thread == nullptr || reached_from[thread] != &start) continue;
    DeadlockCycle cycle{thread};
    while (waits_for[cycle.back()] != thread) cycle.push_back(waits_for[cycle.back()]);
    cycles.push_back(std::move(cycle));
  }
  return cycles;
}

void reset_contention_times() {
  vm().vm_thread->execute("ResetContentionTimes", [] {
    vm().threads->for_each([](JavaThread& thread) {
      thread.status.settle(clock::now());
      thread.status.blocked.nanos = thread.status.waited.nanos = 0;
    });
  });
}

Array* all_thread_objects() {
  std::vector<KeptObject> threads;
  for_each_live_thread([&](JavaThread& thread) {
    if (!release::is_virtual_thread(thread.thread_object))
      threads.emplace_back(thread.thread_object);
  });
  Array* array = new_array_of(jdk::thread.get(), static_cast<int32_t>(threads.size()));
  for (size_t i = 0; i < threads.size(); i++) array->put(i, threads[i].get());
  return array;
}

void with_thread_of_id(int64_t id, FunctionRef<void(JavaThread&)> action) {
  if (id == 0) return action(JavaThread::current());
  for_each_live_thread([&](JavaThread& thread) {
    const Object* object = thread.thread_object;
    if (jdk::thread_id.get(object) == id && !release::is_virtual_thread(object)) action(thread);
  });
}

int64_t thread_cpu_time(int64_t id, bool user_mode_only) {
  int64_t time = -1;
  with_thread_of_id(id, [&](JavaThread& thread) {
    const auto read = user_mode_only ? os_thread::user_time : os_thread::cpu_time;
    time = thread.os_id == 0 ? 0 : read(thread.os_id);
  });
  return time;
}

}  // namespace cortado
