// When a concurrent cycle starts, and how fast it has to mark.
//
// The program goes on allocating while a cycle marks, so the cycle must start before the heap is as
// full as we want it to get. If it starts too early, it has little to free.
//
//   0            used after marking          trigger              goal                -Xmx
//   [ live | floating |            . . .        |  . . runway . .  |      spare        ]
//                     <-------------------- room ------------------>
//
// The goal leaves room in proportion to what is alive. The runway is twice what the program
// allocated during the last marking. That is only a guess, so marking also has a schedule: by the
// time that half of the runway is gone, about half of the work should be done. A thread that
// allocates while marking is behind its schedule makes up the difference.
//
// Callers hold the heap's lock, or are at a safepoint. Work is counted in bytes scanned.
#pragma once

#include <cstddef>

#include "gc/support/heap_memory.hpp"

namespace cortado {

class Pacer {
 public:
  explicit Pacer(const HeapMemory& memory) : memory_(memory) { set_goal(0, 0); }

  // After any marking. `used` is `live` and the floating garbage.
  void set_goal(size_t live, size_t used);
  size_t goal() const { return goal_; }

  // True once for each goal.
  bool wants_cycle(size_t used);
  // Whether the heap should grow rather than stop the program for a collection.
  bool allows_growth_to(size_t used) const;

  void start_marking(size_t used);
  // `allocated` is all that was given out since marking began, with this block.
  size_t marking_owed(size_t block_size, size_t allocated, size_t work_done) const;
  void end_marking(size_t allocated, size_t work_done);

 private:
  const HeapMemory& memory_;
  size_t goal_ = 0;
  size_t runway_ = 0;
  bool has_asked_for_cycle_ = false;
  size_t used_at_start_ = 0;
  size_t last_allocated_ = SIZE_MAX / 2;  // nothing is known yet, so the first runway is long
  size_t last_work_ = 0;
};

}  // namespace cortado
