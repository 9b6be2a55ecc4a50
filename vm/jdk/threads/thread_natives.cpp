// The native methods of java.lang.Thread, and those of other classes that lock, wait or halt.
#include <vector>

#include "vm/base/os/os_thread.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/jdk/threads/thread_snapshot.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/library/thread_fields.hpp"
#include "vm/runtime/monitors/identity_hash.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/waiting.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

const JdkClass stack_trace_element{"java/lang/StackTraceElement"};

Object* current_thread() { return JavaThread::current().thread_object; }
bool holds_lock(Object* object) {
  if (require_non_null(object)->mark().lock_state() == LockState::Unlocked) return false;
  // From both ends: a deep recursion asks about a lock that it took either lately or at its start.
  const std::span<HeldLock> locks = JavaThread::current().locks.entries();
  for (size_t i = 0; 2 * i < locks.size(); i++) {
    if (locks[i].object == object || locks[locks.size() - 1 - i].object == object) return true;
  }
  return false;
}

void object_wait(const Handle& self, int64_t millis) { vm().monitors->wait(self, millis); }
void object_notify(Object* self) { vm().monitors->notify(self); }
void object_notify_all(Object* self) { vm().monitors->notify_all(self); }

// `time` is milliseconds since 1970 if absolute, and otherwise nanoseconds, with 0 for no limit.
void unsafe_park(Object* /*unsafe*/, bool is_absolute, int64_t time) {
  if (is_absolute) {
    const int64_t now = clock::wall_time() / nanos_per_milli;
    park_until(deadline_in_millis(time > now ? time - now : 0));
  } else {
    park_until(time == 0 ? std::nullopt : std::optional(clock::deadline_in(time > 0 ? time : 0)));
  }
}

void give_park_permit(const Object* thread_object) {
  Parker* parker = nullptr;
  with_live_thread(thread_object, [&](JavaThread& thread) {
    thread.has_park_permit = true;
    parker = thread.parker;
  });
  // A Parker outlives its thread, so the system call need not be made under the list's lock.
  if (parker != nullptr) parker->unpark();
}

void unsafe_unpark(Object* /*unsafe*/, Object* thread) {
  if (thread != nullptr && jdk::thread.is_superclass_of(thread->klass())) give_park_permit(thread);
}

const BuiltinTable thread_builtins{
    "java/lang/Thread",
    {builtin<current_thread>("currentThread", "()Ljava/lang/Thread;"),
     builtin<holds_lock>("holdsLock", "(Ljava/lang/Object;)Z")}};

const BuiltinTable object_builtins{
    "java/lang/Object",
    {builtin<identity_hash>("hashCode", "()I"), builtin<object_wait>("wait", "(J)V"),
     builtin<object_notify>("notify", "()V"), builtin<object_notify_all>("notifyAll", "()V")}};

const BuiltinTable system_builtins{
    "java/lang/System", {builtin<identity_hash>("identityHashCode", "(Ljava/lang/Object;)I")}};

const BuiltinTable unsafe_builtins{"jdk/internal/misc/Unsafe",
                                   {builtin<unsafe_park>("park", "(ZJ)V"),
                                    builtin<unsafe_unpark>("unpark", "(Ljava/lang/Object;)V")}};

// A thread that is not alive gets null.
Array* dump_threads(const ArrayHandle& threads) {
  std::vector<int64_t> ids(require_non_null(threads.get())->length());
  for (size_t i = 0; i < ids.size(); i++) {
    ids[i] = jdk::thread_id.get(require_non_null(threads->at(i)));
  }
  const auto snapshots = snapshot_threads(ids, {});
  const ArrayHandle traces = new_array_of(array_of(stack_trace_element.get()), threads->length());
  for (size_t i = 0; i < ids.size(); i++) {
    if (!snapshots[i]) continue;
    Array* trace = new_stack_trace_elements(snapshots[i]->frames);
    traces.put(i, trace);
  }
  return traces.get();
}

// The exception is thrown at the thread's next poll, and ends its wait, sleep or park.
void stop_thread(const Handle& target, const Handle& exception) {
  if (target.get() == current_thread()) throw_object(exception.get());
  if (jdk::thread_address.get(target) == 0) return jdk::thread_is_stillborn.set(target, true);
  vm().vm_thread->execute("ThreadStop", [&] {
    with_live_thread(target.get(), [&](JavaThread& thread) {
      thread.stop_exception = exception.get();
      thread.poll_word |= poll_bits::stop;
      thread.wake();
    });
  });
}

// The safepoint makes sure that the thread has stopped by the time this returns.
void suspend_thread(const Handle& target) {
  vm().vm_thread->execute("ThreadSuspend", [&] {
    with_live_thread(target.get(),
                     [](JavaThread& thread) { thread.poll_word |= poll_bits::suspend; });
  });
}

void resume_thread(const Object* target) {
  with_live_thread(target, [](JavaThread& thread) {
    thread.poll_word &= ~poll_bits::suspend;
    thread.wake();
  });
}

}  // namespace

CORTADO_ENTRY void JVM_StartThread(JNIEnv*, jobject thread) {
  enter_vm([&] { start_thread(resolve(thread)); });
}

CORTADO_ENTRY jobject JVM_CurrentThread(JNIEnv*, jclass) { return enter_vm(current_thread); }

CORTADO_ENTRY void JVM_Yield(JNIEnv*, jclass) { Parker::yield(); }

// The class library has set the thread's `interrupted` field. It remains to make it look.
CORTADO_ENTRY void JVM_Interrupt(JNIEnv*, jobject thread) {
  enter_vm([&] { give_park_permit(resolve(thread)); });
}

CORTADO_ENTRY jboolean JVM_HoldsLock(JNIEnv*, jclass, jobject object) {
  return enter_vm([&] { return static_cast<jboolean>(holds_lock(resolve(object))); });
}

// As on HotSpot, the OS is not told: Linux lets only root raise a priority.
CORTADO_ENTRY void JVM_SetThreadPriority(JNIEnv*, jobject thread, jint priority) {
  enter_vm([&] { jdk::thread_priority.set(resolve(thread), priority); });
}

// As on HotSpot, a thread can rename only itself.
CORTADO_ENTRY void JVM_SetNativeThreadName(JNIEnv*, jobject thread, jstring name) {
  enter_vm([&] {
    if (resolve(thread) == current_thread())
      os_thread::set_current_name(string_text(resolve(name)));
  });
}

CORTADO_ENTRY jobject JVM_GetAllThreads(JNIEnv*, jclass) { return enter_vm(all_thread_objects); }

CORTADO_ENTRY jobject JVM_DumpThreads(JNIEnv*, jclass, jobjectArray threads) {
  return enter_vm([&] { return dump_threads(resolve(threads)); });
}

CORTADO_ENTRY void JVM_StopThread(JNIEnv*, jobject thread, jobject exception) {
  enter_vm([&] {
    require_non_null(resolve(exception));
    stop_thread(resolve(thread), resolve(exception));
  });
}

CORTADO_ENTRY void JVM_SuspendThread(JNIEnv*, jobject thread) {
  enter_vm([&] { suspend_thread(resolve(thread)); });
}

CORTADO_ENTRY void JVM_ResumeThread(JNIEnv*, jobject thread) {
  enter_vm([&] { resume_thread(resolve(thread)); });
}

CORTADO_ENTRY jint JVM_IHashCode(JNIEnv*, jobject object) {
  return enter_vm([&] { return identity_hash(resolve(object)); });
}

// A notice that the shutdown hooks are about to run. The VM does all its own work in JVM_Halt.
CORTADO_ENTRY void JVM_BeforeHalt() {}

CORTADO_ENTRY void JVM_Halt(jint status) {
  enter_vm([&] { halt_vm(status); });
}

}  // namespace cortado
