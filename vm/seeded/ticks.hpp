// Ticks: how running Java code meets the scheduler of a seeded run (vm/seeded/scheduler.hpp).
//
// A tick is one bytecode. The thread with the turn counts JavaThread::ticks_left down, and calls in
// here when it is 0 or less: the interpreter before any bytecode, compiled code at a back edge or
// on entry to a method that makes calls.
//
// A thread that is switched out there is still "in Java", just as if the OS had taken its processor
// away. A safepoint has to wait until it gets another turn and reaches a poll.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "vm/base/function_ref.hpp"
#include "vm/base/seeded.hpp"
#include "vm/seeded/seeded_host.hpp"

namespace cortado {

struct Flags;
struct Method;
struct Registers;
struct ScheduledThread;

// The caller of these three is in Java or in the VM, and its frames can be walked. None throws.

// At a back edge that has a poll. Others may run, and the thread then stops for any safepoint.
void end_of_turn();
// At one that has none. Others may run, but no safepoint's operation can have begun.
void end_of_turn_without_poll();
// For the interpreter, which has found no tick left for the bytecode at `registers`. Takes one.
// A breakpoint comes this way too. It may be set while the thread waits for its turn.
void take_tick_for_bytecode(const Registers& registers, FunctionRef<bool()> is_at_breakpoint);
// For a breakpoint in code that costs no ticks. The turn goes on.
void announce_free_bytecode(const Registers& registers);

// In a seeded run: tells the stepper, if there is one, of the thread's pending exception.
void announce_throw();

// Whether -XX:+FreeJdkCode applies to this method. Then it is never compiled, and ages no code.
bool is_free_code(const Method& method);
// Whether this method's bytecodes are counted: in a seeded run, unless -XX:+FreeJdkCode exempts it.
bool costs_ticks(const Method& method);

// Call it just before making the Vm, on the same thread. Throws StartupError.
void start_seeded_run(const Flags& flags);

// The caller of these three is in the VM. They may be called in any run.

// Starts a seeded run's ticks, schedule, entropy and identity hashes afresh.
void mark_start_of_main();
// The same for the part of a program that a lab asks about. It first runs a full collection,
// after which the heap forgets what it has learned about TLAB sizes and tenuring.
void mark_start();
// A native call that lasts this many ticks, or without a seed as many nanoseconds.
void stay_in_native(int64_t ticks);

// For a stepper, which has the turn.

std::string name_of(const ScheduledThread& thread);
// Such as "to lock a java.lang.Object", or "" if it is not waiting. Not during a collection.
std::string describe_wait(const ScheduledThread& thread);
// Starts a thread that runs `task` in the VM, where it may execute a VM operation, and gives it the
// next turn. Not from ScheduleObserver::thread_changed.
void run_on_helper_thread(std::string name, std::function<void()> task);

}  // namespace cortado
