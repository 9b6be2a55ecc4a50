// How many bytes of each age a young collection copied to the survivor space.
//
// An object that keeps surviving is copied again and again, and one that is promoted too soon
// becomes garbage that only a full collection frees. The tenuring threshold, the age at which
// objects are promoted, is the highest one that should leave the survivor space half empty.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "vm/oops/mark_word.hpp"

namespace cortado {

class AgeTable {
 public:
  void add(uint32_t age, size_t size) { bytes_[age] += size; }

  // For the next collection.
  uint32_t choose_threshold(int64_t gc_id, size_t survivor_capacity) const;

 private:
  void report_rows(int64_t gc_id) const;

  std::array<size_t, MarkWord::max_age + 1> bytes_{};
};

}  // namespace cortado
