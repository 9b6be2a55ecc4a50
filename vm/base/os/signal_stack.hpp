// Room for a signal handler to run in, so that an overflow of the OS stack can still be reported.
//
// Declare one as a local in a thread's outermost function. It costs no memory until a signal comes.
#pragma once

#include <csignal>
#include <cstddef>

#include "vm/base/units.hpp"

namespace cortado {

class SignalStack {
 public:
  SignalStack() {
    const stack_t stack{.ss_sp = room_, .ss_flags = 0, .ss_size = sizeof room_};
    sigaltstack(&stack, &outer_);
  }
  ~SignalStack() { sigaltstack(&outer_, nullptr); }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;

 private:
  std::byte room_[32 * kilobyte];
  stack_t outer_{};
};

}  // namespace cortado
