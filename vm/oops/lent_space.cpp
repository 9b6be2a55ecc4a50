#include "vm/oops/lent_space.hpp"

#include <algorithm>
#include <new>

namespace cortado {
namespace {

std::byte* end_of(std::span<std::byte> block) { return block.data() + block.size(); }

}  // namespace

std::span<std::byte> LentSpace::lend(size_t size, const std::byte* floor) {
  const auto best = holes_by_size_.lower_bound({size, nullptr});
  const bool has_hole = best != holes_by_size_.end();
  if (!has_hole && size > static_cast<size_t>(bottom() - floor)) throw std::bad_alloc();
  const std::span<std::byte> block((has_hole ? best->second + best->first : bottom_.load()) - size,
                                   size);

  if (const std::span<std::byte> fresh = empty_granules_under(block); !fresh.empty()) {
    if (!range_.commit(fresh.data(), fresh.size())) throw std::bad_alloc();
    committed_ += fresh.size();
  }
  count_use(block, 1);
  if (has_hole) {
    const std::span<std::byte> hole = remove_hole(holes_.find(best->second));
    if (hole.size() > size) add_hole(hole.first(hole.size() - size));
  } else {
    bottom_ = block.data();
  }
  return block;
}

void LentSpace::take_back(std::span<std::byte> block) {
  std::ranges::fill(block, std::byte{0});
  count_use(block, -1);
  if (const std::span<std::byte> idle = empty_granules_under(block); !idle.empty()) {
    range_.uncommit(idle.data(), idle.size());
    committed_ -= idle.size();
  }
  const std::span<std::byte> hole = absorb_neighbouring_holes(block);
  if (hole.data() == bottom_) {
    bottom_ = end_of(hole);
  } else {
    add_hole(hole);
  }
}

// The block is not counted as used, so only the granules at its two ends can hold anything.
std::span<std::byte> LentSpace::empty_granules_under(std::span<std::byte> block) {
  std::byte* start = range_.end() - align_up(range_.end() - block.data(), granule_size);
  std::byte* end = start + align_up(end_of(block) - start, granule_size);
  if (bytes_used_in(start) > 0) start += granule_size;
  if (start < end && bytes_used_in(end - granule_size) > 0) end -= granule_size;
  return {start, end};
}

void LentSpace::count_use(std::span<std::byte> block, int sign) {
  used_ += sign * block.size();
  while (!block.empty()) {
    const size_t left_in_granule = (range_.end() - block.data() - 1) % granule_size + 1;
    const size_t part = std::min(block.size(), left_in_granule);
    bytes_used_in(block.data()) += sign * static_cast<int32_t>(part);
    block = block.subspan(part);
  }
}

int32_t& LentSpace::bytes_used_in(const std::byte* granule) {
  const size_t index = (range_.end() - granule - 1) / granule_size;
  if (index >= granules_.size()) granules_.resize(index + 1);
  return granules_[index];
}

void LentSpace::add_hole(std::span<std::byte> hole) {
  holes_.emplace(hole.data(), hole.size());
  holes_by_size_.emplace(hole.size(), hole.data());
}

std::span<std::byte> LentSpace::remove_hole(Holes::iterator hole) {
  const std::span<std::byte> removed(hole->first, hole->second);
  holes_by_size_.erase({removed.size(), removed.data()});
  holes_.erase(hole);
  return removed;
}

std::span<std::byte> LentSpace::absorb_neighbouring_holes(std::span<std::byte> block) {
  std::byte* start = block.data();
  std::byte* end = end_of(block);
  if (const auto above = holes_.find(end); above != holes_.end()) end = end_of(remove_hole(above));
  if (auto below = holes_.lower_bound(start); below != holes_.begin()) {
    --below;
    if (below->first + below->second == start) start = remove_hole(below).data();
  }
  return {start, end};
}

}  // namespace cortado
