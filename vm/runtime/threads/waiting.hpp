// Thread.sleep and LockSupport.park, and what they share with Object.wait. The caller is in the VM.
#pragma once

#include <cstdint>
#include <optional>

#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {

// A time too long to count in nanoseconds becomes the longest that can be.
int64_t to_nanos(int64_t count, int64_t unit);

// For `count` times `unit` nanoseconds. Throws InterruptedException.
void sleep_for(int64_t count, int64_t unit);

// Returns when the thread has its permit, which it uses up, or is interrupted, or at the deadline.
void park_until(std::optional<int64_t> deadline);

// clock::forever if it is too far away to represent.
int64_t deadline_in_millis(int64_t millis);

// For the event of a wait that did not get what it was waiting for.
inline const char* why_woken_early(const JavaThread& thread) {
  return thread.is_interrupted() ? "interrupted" : "timed out";
}

// Gives the current thread a status for a scope.
class StatusScope {
 public:
  explicit StatusScope(ThreadStatus status) : outer_(thread_.status.current) {
    thread_.set_status(status);
    start_ = thread_.status.since;
  }
  ~StatusScope() { thread_.set_status(outer_); }
  StatusScope(const StatusScope&) = delete;
  StatusScope& operator=(const StatusScope&) = delete;

  int64_t duration() const { return clock::now() - start_; }

 private:
  JavaThread& thread_ = JavaThread::current();
  ThreadStatus outer_;
  int64_t start_;
};

}  // namespace cortado
