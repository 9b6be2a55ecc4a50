// The life of a java.lang.Thread. The caller is in the VM.
#pragma once

#include <functional>
#include <string_view>

#include "vm/runtime/handles.hpp"

namespace cortado {

// Boot's steps 2 and 3: the thread groups, and the Thread object of the current thread, "main".
void create_main_thread_object();

// Starts the thread that runs the program's signal handlers. Boot calls it after initPhase1.
void start_signal_dispatcher();

// Gives the current JavaThread its java.lang.Thread, for JNI's AttachCurrentThread. A null group
// means "main", and an empty name "Thread-N".
void create_attached_thread_object(std::string_view name, const Handle& group, bool is_daemon);

// Ends the current thread: reports its pending exception as uncaught, runs Thread.exit, wakes those
// that join it, and detaches.
void exit_current_thread();

// Ends the main thread, waits for the other non-daemon threads, runs the shutdown hooks and halts.
[[noreturn]] void destroy_vm(int status);

// Runs the actions below, stops the world for good and ends the process. Runtime.halt comes here.
[[noreturn]] void halt_vm(int status);

// For reports at exit. Actions run once, newest first, on the halting thread, in the VM.
void at_vm_exit(std::function<void()> action);

}  // namespace cortado
