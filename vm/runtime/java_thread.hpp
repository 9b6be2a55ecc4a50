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
#include <memory>
#include <string>

#include "vm/base/function_ref.hpp"
#include "vm/base/reservation.hpp"
#include "vm/runtime/handles.hpp"
#include "vm/runtime/lock_stack.hpp"
#include "vm/runtime/roots.hpp"

namespace cortado {

struct FrameAnchor;    // interpreter/frame_layout.hpp
class JniEnvironment;  // vm/jdk/jni_environment.hpp

enum class ThreadState : uint8_t { InJava, InVm, InNative, Blocked };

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
  // Kept below the limit, so that there is room to build a StackOverflowError.
  static constexpr size_t reserve = 32 * kilobyte;

  Slot* limit = nullptr;
  Slot* base = nullptr;
  Reservation memory;
};

class JavaThread {
 public:
  // Kept below os_stack_limit, for native methods and the VM's own calls, which do not check.
  static constexpr size_t os_stack_reserve = 192 * kilobyte;

  static JavaThread& current() { return *current_; }
  static JavaThread* current_or_null() { return current_; }

  // Makes the calling OS thread a JavaThread, in the VM, as yet with no java.lang.Thread.
  static JavaThread& attach(size_t java_stack_size = 0);
  // Undoes that, and destroys this JavaThread.
  void detach();

  // Between InJava and InVm, which a safepoint treats alike.
  void set_running_state(ThreadState running) { state.store(running, std::memory_order_relaxed); }
  void become_safe(ThreadState safe) {
    state.store(safe);
    if (has_poll_request()) notify_safe();
  }
  // Back to InVm, after any safepoint in progress. Never throws.
  void leave_safe_state() {
    state.store(ThreadState::InVm);
    if (poll_word.load() != 0) stop_if_asked();
  }

  bool has_poll_request() const { return poll_word.load(std::memory_order_relaxed) != 0; }
  // Answers a poll from Java code. May collect, and throws what Thread.stop sent.
  void answer_poll();

  // Hands over the pending exception and clears it.
  Object* take_exception() {
    Object* exception = pending_exception;
    pending_exception = nullptr;
    return exception;
  }

  // At a safepoint: every reference that this thread holds, those in its frames included.
  void visit_roots(RootVisitor visit);

  // The java.lang.Thread's name. The caller is in the VM or at a safepoint.
  std::string name() const;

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

  JniEnvironment* jni = nullptr;
  std::unique_ptr<ThreadHeapState> heap_state;
  bool is_using_stack_reserve = false;
  bool is_raising_out_of_memory = false;

 private:
  void notify_safe();
  void stop_if_asked();

  static inline thread_local JavaThread* current_ = nullptr;
  HandleLink handles_;
};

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
