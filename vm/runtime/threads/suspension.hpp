#pragma once

#include <utility>

namespace cortado {

// While it lives, Thread.suspend does not stop this thread, which stops at a later poll instead.
// For a thread that holds something of the VM's own that every other thread may need.
class NoSuspensionScope {
 public:
  NoSuspensionScope() : outer_(std::exchange(is_active_, true)) {}
  ~NoSuspensionScope() { is_active_ = outer_; }
  NoSuspensionScope(const NoSuspensionScope&) = delete;
  NoSuspensionScope& operator=(const NoSuspensionScope&) = delete;

  static bool is_active() { return is_active_; }

 private:
  static inline thread_local bool is_active_ = false;
  bool outer_;
};

}  // namespace cortado
