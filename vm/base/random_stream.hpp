// Random numbers that depend on a seed alone, and not on the C++ library's version: SplitMix64.
#pragma once

#include <cstdint>

namespace cortado {

class RandomStream {
 public:
  explicit RandomStream(uint64_t seed = 0) : state_(seed) {}

  uint64_t next() {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  // From 0 to limit - 1.
  int64_t below(uint64_t limit) { return static_cast<int64_t>(next() % limit); }

 private:
  uint64_t state_;
};

}  // namespace cortado
