// Says which of the collector's functions this thread is in. With that, the referee can tell the
// collector's crash or endless loop from anybody else's.
#pragma once

#include <cstdint>

namespace cortado {

class CollectorCall {
 public:
  // Null stands for work that is not the collector's.
  explicit CollectorCall(const char* function) : outer_(current_) {
    if (outer_ == nullptr) note_progress();
    current_ = function;
  }
  ~CollectorCall() { current_ = outer_; }
  CollectorCall(const CollectorCall&) = delete;
  CollectorCall& operator=(const CollectorCall&) = delete;

  static const char* current() { return current_; }

  // For a timer's signal handler. Returns how many ticks the call has used since it made progress.
  static int64_t tick() {
    ticks_ = current_ == nullptr ? 0 : ticks_ + 1;
    return ticks_;
  }
  static void note_progress() { ticks_ = 0; }

 private:
  static inline thread_local const char* volatile current_ = nullptr;
  static inline thread_local volatile int64_t ticks_ = 0;
  const char* const outer_;
};

}  // namespace cortado
