// Scopes in which the stepper's own work leaves no trace in the run.
#pragma once

#include "interpreter/frames.hpp"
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

// For a search from the roots, which would otherwise keep what it learns of frames in metaspace.
struct WithoutReferenceMaps {
  WithoutReferenceMaps() { keeps_reference_maps = false; }
  ~WithoutReferenceMaps() { keeps_reference_maps = true; }
  WithoutReferenceMaps(const WithoutReferenceMaps&) = delete;
  WithoutReferenceMaps& operator=(const WithoutReferenceMaps&) = delete;
};

}  // namespace cortado::stepper
