// Checks a sweep that runs beside the program: it must free every white object, and no other.
//
// The world is not stopped when it ends, so the memory that the program uses cannot be walked. All
// the rest can. It must hold filler, or floating garbage: what was marked, and then died.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "services/referee/allocation_check.hpp"
#include "services/referee/snapshot.hpp"

namespace cortado::referee {

class SweepCheck {
 public:
  // In the second pause, while the white objects can still be read.
  SweepCheck(const Snapshot& reachable, Tracer& tracer);

  // After the sweep, under the heap's lock.
  void check(const Snapshot& survivors, const AllocationCheck& allocations) const;

 private:
  struct Dead {
    NarrowRef object;
    bool is_white;
    size_t size;
    const Klass* klass;  // only a key: it may be unloaded before the sweep
  };

  size_t check_unused(const Object* object) const;

  std::vector<Dead> dead_;  // by address
  std::unordered_map<const Klass*, std::string> class_names_;
};

}  // namespace cortado::referee
