// A safepoint: every Java thread is stopped at a place where the VM knows what its frames hold.
//
// A collector cannot move an object while a thread has its address in a register, and a thread dump
// cannot read a stack that is changing. Freezing a thread from outside would not help, since it
// could be halfway through a bytecode. So threads are asked, and stop themselves. Each has a poll
// word, which running code tests at every return, every throw and every backward branch. So a
// thread polls soon, with two exceptions: one long step, such as copying a huge array, and a
// compiled loop that has lost its poll to -XX:-UseCountedLoopSafepoints.
//
//                    arm    wait              clean up  operate      disarm
//   VM thread   .....|==|.....................|========|============|==|.....
//   in Java     ==============poll.....................................======
//   in Java     ===========================poll........................======   the last to arrive
//   in native   --------------------------------------return...........======
//   blocked     .............................................................
//                    |<- reaching safepoint ->|
//
// Only threads in Java or in the VM are waited for. One that is blocked or in native code is safe
// already, however long it stays there: it holds no raw reference, and it tests its poll word on
// the way back. A slow safepoint is therefore never the fault of a sleeping thread.
//
// The invariant: from the end of `wait` until `disarm`, only the VM thread touches the heap.
// The danger is a thread that leaves a safe state just as the VM thread counts it as safe. Each
// side writes its own word and only then reads the other's, so at least one of them notices:
//
//   VM thread                         Java thread
//   1. set the poll word              1. set the state to InVm
//   2. read the state: wait for it?   2. read the poll word: stop?
//
// A fence keeps each pair in order. Threads change their state at every native call, so the VM
// thread pays for both fences (vm/base/sync/fences.hpp).
//
// HotSpot's protocol is the same, but its VM thread keeps rereading the states, with short naps.
// Here the threads count down and the last one wakes the VM thread, so the log can name it.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "vm/base/function_ref.hpp"
#include "vm/base/sync/mutex.hpp"
#include "vm/runtime/safepoint_log.hpp"

namespace cortado {

class JavaThread;
class Parker;

class Safepoint {
 public:
  Safepoint();

  // One whole safepoint. Only the VM thread calls it: see VmThread::execute. `requester` may be
  // null, and `operation` does not throw.
  void run(std::string_view name, const JavaThread* requester, FunctionRef<void()> operation);

  // Adds housekeeping that needs the world stopped but is not worth stopping it for. Every
  // safepoint runs the tasks, in order, under the rules for operations. Not at a safepoint.
  void add_cleanup_task(std::string name, std::function<void()> task);

  bool is_world_stopped() const { return is_world_stopped_; }
  SafepointLog& log() { return log_; }

  // A Java thread's side, once it has found its poll word set and has become safe.
  void report_safe(JavaThread& thread);
  void wait_until_over(JavaThread& thread) const;

 private:
  struct CleanupTask {
    std::string name;
    std::function<void()> action;
  };

  void arm(SafepointRecord& record);
  void wait(SafepointRecord& record);
  void clean_up(SafepointRecord& record);
  static void operate(SafepointRecord& record, FunctionRef<void()> operation);
  void disarm(SafepointRecord& record);

  bool wait_for_arrivals(int64_t deadline);

  Parker* vm_thread_parker_ = nullptr;
  std::atomic<int> still_running_ = 0;
  std::atomic<bool> is_world_stopped_ = false;
  std::atomic<bool> is_disarming_ = false;
  Mutex cleanup_mutex_;
  std::vector<CleanupTask> cleanup_tasks_;
  SafepointLog log_;
};

}  // namespace cortado
