#include "vm/jdk/threads/threads.hpp"

#include <algorithm>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "vm/base/events.hpp"
#include "vm/base/host.hpp"
#include "vm/base/os/exit_handlers.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/jdk/release/upcalls.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/library/thread_fields.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

constexpr int32_t normal_priority = 5;
constexpr int32_t service_priority = 9;

const JdkMethod new_system_group{"java/lang/ThreadGroup", "<init>", "()V"};
const JdkMethod new_named_thread{"java/lang/Thread", "<init>",
                                 "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"};
const JdkMethod new_numbered_thread{"java/lang/Thread", "<init>",
                                    "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V"};
const JdkMethod thread_run{"java/lang/Thread", "run", "()V"};
const JdkMethod thread_exit{"java/lang/Thread", "exit", "()V"};
const JdkMethod dispatch_uncaught{"java/lang/Thread", "dispatchUncaughtException",
                                  "(Ljava/lang/Throwable;)V"};
const JdkMethod run_shutdown_hooks{"java/lang/Shutdown", "shutdown", "()V"};

Object** system_group = nullptr;
Object** main_group = nullptr;

// Counts the live threads, which is how the VM knows when the program is over.
class Census {
 public:
  void add(bool is_daemon) {
    const MutexLock lock(mutex_);
    counts_.started++;
    counts_.peak = std::max(counts_.peak, ++counts_.live);
    if (is_daemon) counts_.daemon++;
  }

  void remove(bool is_daemon) {
    const MutexLock lock(mutex_);
    counts_.live--;
    if (is_daemon) counts_.daemon--;
    if (non_daemons() <= 1) few_left_.notify_all();
  }

  void change_to_daemon() {
    const MutexLock lock(mutex_);
    counts_.daemon++;
    few_left_.notify_all();
  }

  // `limit` is 0 or 1.
  void wait_until_non_daemons_are(int64_t limit) {
    const BlockedScope blocked;
    const MutexLock lock(mutex_);
    while (non_daemons() > limit) few_left_.wait(mutex_);
  }

  ThreadCounts counts() {
    const MutexLock lock(mutex_);
    return counts_;
  }

  void reset_peak() {
    const MutexLock lock(mutex_);
    counts_.peak = counts_.live;
  }

 private:
  int64_t non_daemons() const { return counts_.live - counts_.daemon; }

  Mutex mutex_;
  Condition few_left_;
  ThreadCounts counts_;
};

Census census;

// Virtual threads are daemons, and the management beans leave them out.
bool is_counted(const Handle& thread) { return !release::is_virtual_thread(thread.get()); }

Mutex exit_mutex;
std::vector<std::function<void()>> exit_actions;
std::atomic<JavaThread*> halting_thread = nullptr;

// For the steps of ending a thread or the VM, which go on whatever happens.
bool run_ignoring_exceptions(FunctionRef<void()> step) {
  try {
    step();
    return true;
  } catch (const JavaException&) {
    JavaThread::current().take_exception();
  } catch (const std::bad_alloc&) {
    // As above: there is nobody left to tell.
  }
  return false;
}

// From here on Thread.isAlive is true.
void bind_thread_object(JavaThread& thread, Object* object) {
  thread.thread_object = object;
  jdk::thread_address.set(object, reinterpret_cast<int64_t>(&thread));
  thread.set_status(ThreadStatus::Runnable);
}

void unbind_thread_object(const Handle& object, ThreadStatus status) {
  jdk::thread_status.set(object, static_cast<int32_t>(status));
  jdk::thread_address.set(object, 0);
}

void post_thread_start(const JavaThread& thread) {
  CORTADO_POST(ThreadStart, .name = thread.name(), .id = jdk::thread_id.get(thread.thread_object),
               .os_id = thread.os_id,
               .stack_size = thread.java_stack.memory.size() - JavaStack::reserve,
               .is_daemon = jdk::thread_is_daemon.get(thread.thread_object));
}

// Thread's constructor copies from the current thread, so the object has to be that already.
void construct_own_thread_object(std::string_view name, const Handle& group, bool is_daemon) {
  JavaThread& thread = JavaThread::current();
  const Handle object = new_instance(jdk::thread.initialized());
  jdk::thread_priority.set(object, normal_priority);
  bind_thread_object(thread, object.get());
  census.add(false);
  if (name.empty()) {
    new_numbered_thread.call(object, group, nullptr);
  } else {
    const Handle text = new_string(name);
    new_named_thread.call(object, group, text);
  }
  // Only now, because the constructor clears these fields, or makes the object that holds them.
  jdk::thread_status.set(object, static_cast<int32_t>(ThreadStatus::Runnable));
  jdk::thread_is_daemon.set(object, is_daemon);
  if (is_daemon) census.change_to_daemon();
  os_thread::set_current_name(thread.name());
  post_thread_start(thread);
}

void report_uncaught_exception(const Handle& object) {
  JavaThread& thread = JavaThread::current();
  const Handle exception = thread.take_exception();
  if (!exception) return;
  try {
    dispatch_uncaught.call(object, exception);
  } catch (const JavaException&) {
    print(stderr, "\nException: {} thrown from the UncaughtExceptionHandler in thread \"{}\"\n",
          thread.take_exception()->klass()->external_name(), thread.name());
  }
}

// Thread.join waits on the Thread object until it is no longer alive.
void end_life(const Handle& object) {
  const SynchronizedScope lock(object);
  if (is_counted(object)) census.remove(jdk::thread_is_daemon.get(object));
  unbind_thread_object(object, ThreadStatus::Terminated);
  vm().monitors->notify_all(object.get());
}

void announce_start(const JavaThread& thread) {
  os_thread::set_current_name(thread.name());
  host().java_thread_started(thread);
  post_thread_start(thread);
}

void run_thread_object() {
  JavaThread& thread = JavaThread::current();
  const auto run = [&] {
    announce_start(thread);
    thread.throw_if_stopped();
    const Handle object = thread.thread_object;
    const bool is_stillborn = release::has_thread_stop() && jdk::thread_is_stillborn.get(object);
    if (!is_stillborn) thread_run.call(object);
  };
  catch_as_pending(run, [] {});  // exit_current_thread reports what is pending
  exit_current_thread();
}

void start_with_body(const Handle& object, std::function<void()> body) {
  const bool is_daemon = jdk::thread_is_daemon.get(object);
  const auto prepare = [&](JavaThread& thread) {
    bind_thread_object(thread, object.get());
    if (is_counted(object)) census.add(is_daemon);
  };
  const auto undo = [&] {
    if (is_counted(object)) census.remove(is_daemon);
    unbind_thread_object(object, ThreadStatus::New);
  };
  const size_t stack_size = std::max<int64_t>(jdk::thread_stack_size.get(object), 0);
  if (!JavaThread::start(stack_size, prepare, undo, std::move(body))) {
    throw_out_of_memory(
        "unable to create native thread: possibly out of memory or process/resource limits "
        "reached");
  }
}

// Where a new thread and the one that starts it meet:
//
//   starter    creates it --> waits ...........--> opens the gate --> returns from Thread.start
//   new thread            --> sets itself up --> waits ............--> Thread.run
//
// Java promises no order. But on HotSpot, which meets likewise, threads nearly always begin in the
// order in which they were started, and after the starter has gone on. Many programs rely on it.
class StartingGate {
 public:
  void wait_until_open() {
    newcomer_ = &Parker::current();
    starter_.unpark();
    JavaThread::current().block_until([&] { return is_open_.load(); }, clock::forever);
  }

  void open_on_arrival() {
    JavaThread::current().block_until([&] { return newcomer_ != nullptr; }, clock::forever);
    is_open_ = true;
    newcomer_.load()->unpark();
  }

 private:
  Parker& starter_ = Parker::current();
  std::atomic<Parker*> newcomer_ = nullptr;
  std::atomic<bool> is_open_ = false;
};

// The other threads stop at their next poll, or on their way back from native code, so that they
// do not go on calling a library that is being torn down.
void shut_down_libraries(JavaThread* self) {
  vm().threads->for_each([&](JavaThread& thread) {
    if (&thread != self) thread.poll_word |= poll_bits::suspend;
  });
  if (self != nullptr) self->become_safe(ThreadState::InNative);
  run_exit_handlers();
}

std::function<void()> take_exit_action() {
  const MutexLock lock(exit_mutex);
  if (exit_actions.empty()) return nullptr;
  std::function<void()> action = std::move(exit_actions.back());
  exit_actions.pop_back();
  return action;
}

}  // namespace

void create_main_thread_object() {
  const Handle system = new_system_group.construct();
  const Handle name = new_string("main");
  const Handle group = release::new_main_thread_group(system, name);
  system_group = vm().strong_roots->add(system.get());
  main_group = vm().strong_roots->add(group.get());
  // System.initPhase1 adds this one to its group.
  construct_own_thread_object("main", group, false);
}

void create_attached_thread_object(std::string_view name, const Handle& group, bool is_daemon) {
  const Handle chosen_group = group ? group.get() : *main_group;
  construct_own_thread_object(name, chosen_group, is_daemon);
  release::add_to_thread_group(chosen_group, Handle(JavaThread::current().thread_object));
}

void start_thread(const Handle& thread_object) {
  if (jdk::thread_address.get(thread_object) != 0)
    throw_new("java/lang/IllegalThreadStateException");
  // A host that chooses the order of threads needs no gate, and should be free to try any order.
  if (host_traits().repeats_thread_order) return start_with_body(thread_object, run_thread_object);
  const auto gate = std::make_shared<StartingGate>();
  start_with_body(thread_object, [gate] {
    gate->wait_until_open();
    run_thread_object();
  });
  gate->open_on_arrival();
}

void start_service_thread(std::string_view name, void (*body)()) {
  const Handle group = *system_group;
  const Handle text = new_string(name);
  const Handle object = new_named_thread.construct(group, text);
  jdk::thread_is_daemon.set(object, true);
  jdk::thread_priority.set(object, service_priority);
  release::add_to_thread_group(group, object);
  start_with_body(object, [body] {
    announce_start(JavaThread::current());
    body();
  });
}

// A thread clears its address before it leaves the list, so one that we find here is still on it.
void with_live_thread(const Object* thread_object, FunctionRef<void(JavaThread&)> action) {
  vm().threads->while_unchanged([&] {
    auto* thread = reinterpret_cast<JavaThread*>(jdk::thread_address.get(thread_object));
    if (thread != nullptr) action(*thread);
  });
}

ThreadCounts thread_counts() { return census.counts(); }
void reset_peak_thread_count() { census.reset_peak(); }

void exit_current_thread() {
  JavaThread& thread = JavaThread::current();
  if (const Handle object = thread.thread_object) {
    run_ignoring_exceptions([&] { report_uncaught_exception(object); });
    run_ignoring_exceptions([&] { thread_exit.call(object); });
    CORTADO_POST(ThreadEnd, .name = thread.name(), .id = jdk::thread_id.get(object),
                 .os_id = thread.os_id);
    end_life(object);
  }
  thread.detach();
}

void destroy_vm(int status) {
  // Others may be joining "main", so it really ends, and this OS thread goes on under a new name.
  exit_current_thread();
  const JavaThread& thread = JavaThread::attach();
  run_ignoring_exceptions([] { create_attached_thread_object("DestroyJavaVM", {}, false); });
  const bool counts_itself = thread.thread_object != nullptr;
  census.wait_until_non_daemons_are(counts_itself ? 1 : 0);
  run_ignoring_exceptions([] { run_shutdown_hooks.call(); });
  halt_vm(status);
}

void halt_vm(int status) {
  JavaThread* self = JavaThread::current_or_null();
  JavaThread* first = nullptr;
  if (!halting_thread.compare_exchange_strong(first, self) && first != self && self != nullptr) {
    self->block_until([] { return false; }, clock::forever);  // the first one decides the status
  }
  while (const std::function<void()> action = take_exit_action()) run_ignoring_exceptions(action);
  shut_down_libraries(self);
  exit_process(status);
}

void at_vm_exit(std::function<void()> action) {
  const MutexLock lock(exit_mutex);
  exit_actions.push_back(std::move(action));
}

}  // namespace cortado
