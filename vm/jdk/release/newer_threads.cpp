// Virtual threads, scoped values, and what else JDK 21 and 25 added to Thread.
//
// On HotSpot a virtual thread is a continuation: when it blocks, the VM copies its frames to the
// heap and the OS thread, its carrier, runs another. cortado says that it has no continuations. The
// library then binds each virtual thread to an OS thread of its own, and starts it like any other.
// Programs behave the same, but a virtual thread costs as much as a platform thread.
#include "vm/jdk/entry.hpp"
#include "vm/jdk/object_arrays.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/jdk/threads/thread_snapshot.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/library/thread_fields.hpp"

namespace cortado::release {
namespace {

constexpr std::string_view no_continuations = "cortado has no continuations";

const JdkField<Object*> cache_field{jdk::thread_holder_class, "vm_scoped_value_cache"};
const JdkField<Object*> bindings_field{"java/lang/Thread", "scopedValueBindings"};

Object* current_thread() { return JavaThread::current().thread_object; }

Object* scoped_value_cache() { return cache_field.get(jdk::thread_holder.get(current_thread())); }

void set_scoped_value_cache(Object* cache) {
  cache_field.set(jdk::thread_holder.get(current_thread()), cache);
}

// Each ScopedValue.get and ThreadLocal.get passes through one of these.
const BuiltinTable thread_builtins{
    "java/lang/Thread",
    {builtin<current_thread>("currentCarrierThread", "()Ljava/lang/Thread;"),
     builtin<scoped_value_cache>("scopedValueCache", "()[Ljava/lang/Object;"),
     builtin<set_scoped_value_cache>("setScopedValueCache", "([Ljava/lang/Object;)V"),
     builtin<do_nothing>("ensureMaterializedForStackWalk", "(Ljava/lang/Object;)V")},
    when<has_virtual_threads>};

std::optional<ThreadSnapshot> snapshot_of(jobject thread, const SnapshotRequest& request) {
  const int64_t id = jdk::thread_id.get(resolve(thread));
  return std::move(snapshot_threads({&id, 1}, request).front());
}

// jdk.internal.vm.ThreadSnapshot, from which the library writes its own thread dumps.
namespace record {
constexpr std::string_view holder = "jdk/internal/vm/ThreadSnapshot";
const JdkClass klass{holder};
const JdkField<Object*> name{holder, "name"};
const JdkField<int32_t> status{holder, "threadStatus"};
const JdkField<Array*> frames{holder, "stackTrace"};
const JdkField<Array*> locks{holder, "locks"};
const JdkField<int32_t> blocker_kind{holder, "blockerTypeOrdinal"};
const JdkField<Object*> blocker{holder, "blockerObject"};

constexpr std::string_view lock_holder = "jdk/internal/vm/ThreadSnapshot$ThreadLock";
const JdkClass lock_klass{lock_holder};
const JdkField<int32_t> lock_depth{lock_holder, "depth"};
const JdkField<Object*> lock_object{lock_holder, "obj"};

enum BlockerKind : uint8_t { ParkBlocker, WaitingToLock, WaitingOn };
}  // namespace record

record::BlockerKind blocker_kind_of(ThreadStatus status) {
  if (is_parked(status)) return record::ParkBlocker;
  return status == ThreadStatus::BlockedOnMonitor ? record::WaitingToLock : record::WaitingOn;
}

Object* new_lock_record(const LockedMonitor& monitor) {
  Object* lock = new_instance(record::lock_klass.initialized());
  record::lock_depth.set(lock, monitor.depth);
  record::lock_object.set(lock, monitor.object.get());
  return lock;
}

Object* new_thread_record(const ThreadSnapshot& snapshot) {
  const Handle result = new_instance(record::klass.initialized());
  record::frames.set(result, new_stack_trace_elements(snapshot.frames));
  record::locks.set(result, new_array_from(record::lock_klass, snapshot.monitors, new_lock_record));
  record::name.set(result, jdk::thread_name.get(snapshot.thread.get()));
  record::status.set(result, static_cast<int32_t>(snapshot.status));
  record::blocker_kind.set(result, blocker_kind_of(snapshot.status));
  record::blocker.set(result, snapshot.blocker.get());
  return result.get();
}

}  // namespace

// The address of a counter, which the library advances with Unsafe.
CORTADO_ENTRY jlong JVM_GetNextThreadIdOffset() {
  static int64_t next_id = second_thread_id();
  return reinterpret_cast<jlong>(&next_id);
}

// These two give null for a thread that is not alive.
CORTADO_ENTRY jobject JVM_GetStackTrace(JNIEnv*, jobject thread) {
  return enter_vm([&] {
    const std::optional<ThreadSnapshot> snapshot = snapshot_of(thread, {});
    return snapshot ? new_stack_trace_elements(snapshot->frames) : nullptr;
  });
}

CORTADO_ENTRY jobject JVM_CreateThreadSnapshot(JNIEnv*, jobject thread) {
  return enter_vm([&] {
    const std::optional<ThreadSnapshot> snapshot = snapshot_of(thread, {.with_monitors = true});
    return snapshot ? new_thread_record(*snapshot) : nullptr;
  });
}

// HotSpot drops a thread's bindings at a stack overflow, and here recovers them from its frames.
// cortado never drops them.
CORTADO_ENTRY jobject JVM_FindScopedValueBindings() {
  return enter_vm([] { return bindings_field.get(current_thread()); });
}

// libjava links against these four, although calls go to the builtins above.
CORTADO_ENTRY jobject JVM_CurrentCarrierThread() { return enter_vm(current_thread); }
CORTADO_ENTRY jobject JVM_ScopedValueCache() { return enter_vm(scoped_value_cache); }
CORTADO_ENTRY void JVM_SetScopedValueCache(JNIEnv*, jclass, jobject cache) {
  enter_vm([&] { set_scoped_value_cache(resolve(cache)); });
}
CORTADO_ENTRY void JVM_EnsureMaterializedForStackWalk_func() {}

CORTADO_ENTRY jboolean JVM_IsContinuationsSupported() { return JNI_FALSE; }

// A thread of the library waits here for continuations whose monitor has become free.
CORTADO_ENTRY jobject JVM_TakeVirtualThreadListToUnblock() {
  enter_vm([] { JavaThread::current().block_until([] { return false; }, clock::forever); });
  return nullptr;
}

CORTADO_ENTRY void JVM_RegisterContinuationMethods() { refuse_entry(no_continuations); }
CORTADO_ENTRY void JVM_SetCurrentThread() { refuse_entry(no_continuations); }
CORTADO_ENTRY void JVM_SetStackWalkContinuation() { refuse_entry(no_continuations); }
CORTADO_ENTRY void JVM_VirtualThreadDisableSuspend() { refuse_entry(no_continuations); }
CORTADO_ENTRY void JVM_VirtualThreadEnd() { refuse_entry(no_continuations); }
CORTADO_ENTRY void JVM_VirtualThreadHideFrames() { refuse_entry(no_continuations); }
CORTADO_ENTRY void JVM_VirtualThreadMount() { refuse_entry(no_continuations); }
CORTADO_ENTRY void JVM_VirtualThreadPinnedEvent() { refuse_entry(no_continuations); }
CORTADO_ENTRY void JVM_VirtualThreadStart() { refuse_entry(no_continuations); }
CORTADO_ENTRY void JVM_VirtualThreadUnmount() { refuse_entry(no_continuations); }

}  // namespace cortado::release
