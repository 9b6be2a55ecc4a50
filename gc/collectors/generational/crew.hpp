// A crew: the VM thread, and helper threads that share a long job with it inside a pause.
//
// On a first reading, take every crew to be of one thread. It is so in a seeded run, on one
// processor, while a tool watches the collector, and for any job that is short.
#pragma once

#include <cstddef>

#include "vm/base/function_ref.hpp"

namespace cortado {

class Crew {
 public:
  static Crew of_one() { return Crew(1); }
  static Crew largest();

  bool has_helpers() const { return size_ > 1; }

  // Each thread runs `job`, and this returns when all have. The job must not count on helpers: the
  // OS may refuse a thread, or run it only after the work is done.
  void run(FunctionRef<void()> job) const;
  // Calls `action` once for each number in [first, end). The calls begin in that order.
  void for_each(size_t first, size_t end, FunctionRef<void(size_t)> action) const;

 private:
  explicit Crew(int size) : size_(size) {}

  int size_;
};

}  // namespace cortado
