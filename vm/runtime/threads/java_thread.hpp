// A thread that runs Java code: one OS thread, and all that the VM keeps for it.
//
// Its state says whether it may be touching the heap, which is what a safepoint needs to know:
//
//              calls the runtime            waits (BlockedScope)
//     InJava  <----------------->  InVm  <---------------------->  Blocked
//                                   ^
//                                   |  calls a JNI method (NativeScope),
//                                   v  or is called back by one (enter_vm)
//                                InNative
//
// Blocked and InNative are safe: the thread holds no raw reference, so a safepoint goes ahead
// without it, and it stops on its way back. In the other two it must come to a poll.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "vm/base/function_ref.hpp"
#include "vm/base/host.hpp"
#include "vm/base/memory/reservation.hpp"
#include "vm/base/sync/fences.hpp"
#include "vm/runtime/monitors/lock_stack.hpp"
#include "vm/runtime/roots/handles.hpp"
#include "vm/runtime/roots/roots.hpp"
#include "vm/runtime/threads/thread_status.hpp"

namespace cortado {

struct FrameAnchor;    // interpreter/frame_layout.hpp
class JniEnvironment;  // vm/runtime/roots/jni_environment.hpp
class Parker;

enum class ThreadState : uint8_t { InJava, InVm, InNative, Blocked };

constexpr bool is_safe(ThreadState state) {
  return state == ThreadState::InNative || state == ThreadState::Blocked;
}

// "in Java", "in VM", "in native" or "blocked".
const char* describe(ThreadState state);

// The part of a thread-local allocation buffer that the fast path needs. The bytes between the two
// pointers are zero. The policy is in gc/tlab.hpp.
struct TlabPointers {
  std::byte* top = nullptr;
  std::byte* end = nullptr;

  std::byte* try_allocate(size_t size) {
    if (size > static_cast<size_t>(end - top)) return nullptr;
    top += size;
    return top - size;
  }
};

// What the heap keeps for each thread.
struct ThreadHeapState {
  virtual ~ThreadHeapState() = default;
};

// The stack of interpreter frames. It grows downward from `base`, and is all committed.
struct JavaStack {
  // Kept below the limit, for what is written unchecked: arguments, and the frames that replace a
  // deoptimized one.
  static constexpr size_t reserve = 32 * kilobyte;

  Slot* limit = nullptr;
  Slot* base = nullptr;
  Reservation memory;
};

// The bits of a thread's poll word.
namespace poll_bits {
inline constexpr uint32_t safepoint = 1;  // do not run until the safepoint is over
inline constexpr uint32_t awaited = 2;    // the VM thread is waiting to hear from this thread
inline constexpr uint32_t suspend = 4;    // Thread.suspend
inline constexpr uint32_t stop = 8;       // Thread.stop has sent an exception
inline constexpr uint32_t sample = 16;    // the profiler wants to know where this thread is
inline constexpr uint32_t faulted = 32;   // it has touched a mapped file past its end
inline constexpr uint32_t held = 64;      // wait while another thread is `faulted`
}  // namespace poll_bits

// One thread's part in the latest safepoint.
struct SafepointAttendance {
  ThreadState state_when_asked = ThreadState::Blocked;
  int64_t arrival_time = 0;              // if it had to be waited for
  std::atomic<bool> is_stopped = false;  // it is parked until the safepoint ends
};

class JavaThread {
 public:
  // Kept below os_stack_limit, for native methods and the VM's own calls, which do not check.
  static constexpr size_t os_stack_reserve = 192 * kilobyte;

  static JavaThread& current() { return *current_; }
  static JavaThread* current_or_null() { return current_; }

  // Makes the calling OS thread a JavaThread, in the VM, as yet with no java.lang.Thread. A size of
  // 0 means -Xss. Throws std::bad_alloc if there is no room for the Java stack.
  static JavaThread& attach(size_t java_stack_size = 0);
  // Undoes that, and destroys this JavaThread.
  void detach();

  // Starts an OS thread that runs `body` in the VM; `body` ends by detaching. The new JavaThread is
  // on the list before that, and is given to `prepare` on the caller's thread, which is in the VM.
  // Returns false if the system has no room; if `prepare` has run by then, `undo` runs too.
  static bool start(size_t stack_size, FunctionRef<void(JavaThread&)> prepare,
                    FunctionRef<void()> undo, std::function<void()> body);

  // Between InJava and InVm, which a safepoint treats alike.
  void set_running_state(ThreadState running) { state.store(running, std::memory_order_relaxed); }
  // The caller holds no raw reference from here on. The store comes before the load, as in the
  // right column of the table in safepoint.hpp.
  void become_safe(ThreadState safe) {
    state.store(safe, std::memory_order_release);
    frequent_fence();
    if (poll_word.load() != 0) notify_safe();
  }
  // Back to InVm, after any safepoint in progress. Never throws.
  void leave_safe_state() {
    const ThreadState safe = state.load(std::memory_order_relaxed);
    set_running_state(ThreadState::InVm);
    frequent_fence();
    if (poll_word.load() != 0) stop_if_asked(safe);
  }

  // The same two for a call back from native code, which may need the turn as well.
  bool enter_from_native() {
    const bool was_outside = is_outside;
    if (was_outside) [[unlikely]]
      come_back();
    leave_safe_state();
    return was_outside;
  }
  void return_to_native(bool was_outside) {
    become_safe(ThreadState::InNative);
    if (was_outside) [[unlikely]]
      go_outside();
  }
  // In native code in a seeded run: gives up the turn, and waits to have it again.
  void go_outside();
  void come_back();

  bool has_poll_request() const { return poll_word.load(std::memory_order_relaxed) != 0; }
  // Answers a poll from Java code. May collect, and throws what Thread.stop sent.
  void answer_poll();
  // The same for a long job inside the VM. Never throws.
  void allow_safepoint() {
    if (has_poll_request()) stop_if_asked(ThreadState::Blocked);
  }
  void throw_if_stopped();

  // Sleeps, Blocked, until `is_done`; returns false if the deadline comes first. `is_done` runs in
  // the VM and takes no Mutex. Whoever makes it true calls `wake` afterwards.
  bool block_until(FunctionRef<bool()> is_done, int64_t deadline);
  void wake() const;

  // These read or write the java.lang.Thread, if there is one. The caller is in the VM or at a
  // safepoint.
  std::string name() const;
  void set_status(ThreadStatus next);
  // Interrupted, or sent an exception by Thread.stop: either ends a wait, a sleep or a park.
  bool is_interrupted() const;
  // Throws InterruptedException and clears the interrupt, or throws what Thread.stop sent.
  void throw_if_interrupted(const char* message = "");

  // Hands over the pending exception and clears it.
  Object* take_exception() {
    Object* exception = pending_exception;
    pending_exception = nullptr;
    return exception;
  }

  // At a safepoint: every reference that this thread holds, those in its frames included.
  void visit_roots(RootVisitor visit);

  // The hot data, which interpreted and compiled code reach without a call.
  TlabPointers tlab;
  std::atomic<uint32_t> poll_word = 0;  // not 0: stop at the next poll
  std::atomic<ThreadState> state = ThreadState::InVm;
  JavaStack java_stack;
  const std::byte* os_stack_limit = nullptr;
  FrameAnchor* anchor = nullptr;  // the newest call from C++ into Java; null without Java frames
  LockStack locks;
  Object* thread_object = nullptr;
  Object* pending_exception = nullptr;
  int64_t ticks_left = 0;  // of its turn in a seeded run: see ticks.hpp

  JniEnvironment* jni = nullptr;
  std::unique_ptr<ThreadHeapState> heap_state;
  bool is_raising_out_of_memory = false;
  bool is_outside = false;  // it has given up its turn in a seeded run, for a native call
  OutsideReason outside_reason = OutsideReason::Other;  // for go_outside

  // What only the runtime's code for threads, monitors and safepoints uses.
  HandleLink handles;
  std::atomic<Parker*> parker = nullptr;  // null, like os_id, until the OS thread runs
  std::atomic<int> os_id = 0;
  std::atomic<bool> has_park_permit = false;  // LockSupport's, which only `park` may use up
  uint32_t hash_state = 0;                    // see identity_hash
  Object* awaited_monitor = nullptr;          // it is queued for this one, or in its `wait`
  Object* stop_exception = nullptr;
  const char* name_without_object = "<no-name - thread is attaching>";
  int64_t start_time = 0;
  StatusHistory status;
  SafepointAttendance attendance;

  ~JavaThread();

 private:
  explicit JavaThread(size_t stack_size);
  void bind_to_os_thread();
  void notify_safe();
  void stop_if_asked(ThreadState safe);

  static inline thread_local JavaThread* current_ = nullptr;
};

// For generated code, which keeps the current JavaThread in a register.
namespace thread_offsets {
inline constexpr int tlab_top = offsetof(JavaThread, tlab.top);
inline constexpr int tlab_end = offsetof(JavaThread, tlab.end);
inline constexpr int poll_word = offsetof(JavaThread, poll_word);
inline constexpr int state = offsetof(JavaThread, state);
inline constexpr int os_stack_limit = offsetof(JavaThread, os_stack_limit);
inline constexpr int anchor = offsetof(JavaThread, anchor);
inline constexpr int locks = offsetof(JavaThread, locks);
inline constexpr int thread_object = offsetof(JavaThread, thread_object);
inline constexpr int pending_exception = offsetof(JavaThread, pending_exception);
inline constexpr int ticks_left = offsetof(JavaThread, ticks_left);
}  // namespace thread_offsets

// Takes the thread from the VM to a safe state for a scope. Objects may move meanwhile.
template <ThreadState Safe>
class SafeScope {
 public:
  SafeScope() { JavaThread::current().become_safe(Safe); }
  ~SafeScope() { JavaThread::current().leave_safe_state(); }
  SafeScope(const SafeScope&) = delete;
  SafeScope& operator=(const SafeScope&) = delete;
};

using BlockedScope = SafeScope<ThreadState::Blocked>;
using NativeScope = SafeScope<ThreadState::InNative>;

}  // namespace cortado
