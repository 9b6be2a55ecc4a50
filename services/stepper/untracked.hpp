#pragma once

#include "vm/base/memory/memory_observer.hpp"

namespace cortado::stepper {

// Hides the stepper's own memory from native memory tracking. No other thread runs meanwhile.
class Untracked {
 public:
  Untracked() : observer_(memory_observer.exchange(nullptr)) {}
  ~Untracked() { memory_observer = observer_; }
  Untracked(const Untracked&) = delete;
  Untracked& operator=(const Untracked&) = delete;

 private:
  MemoryObserver* observer_;
};

}  // namespace cortado::stepper
