// The part of the Metaspace whose blocks come back, when their classes are unloaded.
//
// It grows down from the end of the range. A block is taken from the hole that fits it best, and
// failing that from below the bottom. Memory is committed in granules, while they hold anything:
//
//              bottom                                                  end
//                | block | block |      hole       | block | hole | block |
//   granules   |  in use   |  in use   |   free    |  in use   |  in use   |
//
// The Metaspace's lock guards it.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "vm/base/memory/reservation.hpp"
#include "vm/base/units.hpp"

namespace cortado {

class LentSpace {
 public:
  static constexpr size_t granule_size = 64 * kilobyte;

  explicit LentSpace(Reservation& range) : range_(range), bottom_(range.end()) {}

  // Zeroed, and not below `floor`, which starts a granule. Throws std::bad_alloc.
  std::span<std::byte> lend(size_t size, const std::byte* floor);
  void take_back(std::span<std::byte> block);

  // These need no lock.
  const std::byte* bottom() const { return bottom_; }
  size_t used() const { return used_; }
  size_t committed() const { return committed_; }

 private:
  using Holes = std::map<std::byte*, size_t>;

  std::span<std::byte> empty_granules_under(std::span<std::byte> block);
  void count_use(std::span<std::byte> block, int sign);
  int32_t& bytes_used_in(const std::byte* granule);
  void add_hole(std::span<std::byte> hole);
  std::span<std::byte> remove_hole(Holes::iterator hole);
  std::span<std::byte> absorb_neighbouring_holes(std::span<std::byte> block);

  Reservation& range_;
  std::atomic<std::byte*> bottom_;
  std::atomic<size_t> used_ = 0;
  std::atomic<size_t> committed_ = 0;
  std::vector<int32_t> granules_;  // from the end down
  Holes holes_;                    // no two touch, and none touches the bottom
  std::set<std::pair<size_t, std::byte*>> holes_by_size_;
};

}  // namespace cortado
