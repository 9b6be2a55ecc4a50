// The life of a java.lang.Thread. The caller is in the VM.
#pragma once

#include <functional>
#include <string_view>

#include "vm/base/function_ref.hpp"
#include "vm/runtime/roots/handles.hpp"

namespace cortado {

class JavaThread;

// Boot's steps 2 and 3: the thread groups, and the Thread object of the current thread, "main".
void create_main_thread_object();

// Starts the thread that runs the program's signal handlers. Boot calls it after initPhase1.
void start_signal_dispatcher();
// That thread is idle otherwise, so it can also run one short task, in the VM, every `period`.
void give_signal_dispatcher_task(void (*task)(), int64_t period);

// Gives the current JavaThread its java.lang.Thread, for JNI's AttachCurrentThread. A null group
// means "main", and an empty name "Thread-N".
void create_attached_thread_object(std::string_view name, const Handle& group, bool is_daemon);

// Thread.start. Throws OutOfMemoryError if the system has no room for another thread.
void start_thread(const Handle& thread_object);

// Starts a daemon thread of the VM's own, in the system group, that runs `body` in the VM. `body`
// ends with exit_current_thread, if it ends at all.
void start_service_thread(std::string_view name, void (*body)());

// Runs `action` if the thread is alive, under the rules of ThreadList::for_each.
void with_live_thread(const Object* thread_object, FunctionRef<void(JavaThread&)> action);

// Threads that have a java.lang.Thread. One that has been joined no longer counts as live.
struct ThreadCounts {
  int64_t live = 0;
  int64_t daemon = 0;
  int64_t peak = 0;
  int64_t started = 0;
};

ThreadCounts thread_counts();
void reset_peak_thread_count();

// Ends the current thread: reports its pending exception as uncaught, runs Thread.exit, wakes those
// that join it, and detaches.
void exit_current_thread();

// Ends the main thread, waits for the other non-daemon threads, runs the shutdown hooks and halts.
[[noreturn]] void destroy_vm(int status);

// Runs the actions below and ends the process, other threads and all. Runtime.halt comes here.
[[noreturn]] void halt_vm(int status);

// For reports at exit. Actions run once, newest first, on the halting thread, in the VM.
void at_vm_exit(std::function<void()> action);

}  // namespace cortado
