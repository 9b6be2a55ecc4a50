// How long the pauses were, in constant memory.
//
// A bucket holds the durations that agree in their five highest bits. So a percentile is at most
// 1/16 too high, whether it is a microsecond or a minute.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace cortado {

class PauseHistogram {
 public:
  void add(int64_t nanos) {
    counts_[std::min(bucket_of(nanos), counts_.size() - 1)]++;
    count_++;
    longest_ = std::max(longest_, nanos);
  }

  int64_t count() const { return count_; }
  int64_t longest() const { return longest_; }

  // At least this many percent of the pauses were no longer.
  int64_t percentile(int64_t percent) const {
    size_t bucket = 0;
    for (int64_t seen = counts_[0]; 100 * seen < percent * count_;) seen += counts_[++bucket];
    return std::min(longest_in(bucket), longest_);
  }

 private:
  static constexpr int kept_bits = 5;
  static constexpr size_t buckets_per_doubling = 1 << (kept_bits - 1);

  static size_t bucket_of(uint64_t nanos) {
    const int dropped_bits = std::max(static_cast<int>(std::bit_width(nanos)) - kept_bits, 0);
    return dropped_bits * buckets_per_doubling + (nanos >> dropped_bits);
  }

  static int64_t longest_in(size_t bucket) {
    const size_t dropped_bits = std::max<size_t>(bucket / buckets_per_doubling, 1) - 1;
    const size_t highest_bits = bucket - dropped_bits * buckets_per_doubling;
    return static_cast<int64_t>(((highest_bits + 1) << dropped_bits) - 1);
  }

  std::array<uint32_t, 38 * buckets_per_doubling> counts_{};  // up to half an hour
  int64_t count_ = 0;
  int64_t longest_ = 0;
};

}  // namespace cortado
