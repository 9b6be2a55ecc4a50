#include "codecache/code_heap.hpp"

#include <algorithm>
#include <iterator>

#include "codecache/dual_mapping.hpp"
#include "vm/base/check.hpp"
#include "vm/base/memory/memory_observer.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

constexpr size_t commit_step = 64 * kilobyte;

constexpr size_t owner_table_size(size_t heap_size) {
  return align_up(heap_size / CodeHeap::segment_size * sizeof(void*), page_size);
}

}  // namespace

CodeHeap::CodeHeap(size_t capacity) : capacity_(align_up(capacity, page_size)) {
  const MemoryTagScope tag(MemoryTag::Code);
  holes_[0] = capacity_;
}

const std::byte* CodeHeap::allocate(size_t size, Nmethod* owner) {
  const auto hole = std::ranges::find_if(holes_, [&](const auto& it) { return it.second >= size; });
  if (hole == holes_.end()) return nullptr;
  const auto [offset, hole_size] = *hole;
  if (!commit_up_to(offset + size)) return nullptr;

  const MemoryTagScope tag(MemoryTag::Code);
  holes_.erase(hole);
  if (hole_size > size) holes_[offset + size] = hole_size - size;
  used_ += size;
  set_owner(offset, size, owner);
  return start() + offset;
}

void CodeHeap::release(const std::byte* block, size_t size) {
  check(owner_of(block) != nullptr, "this block of the code heap is free already");
  const size_t offset = offset_of(block);
  set_owner(offset, size, nullptr);
  used_ -= size;

  const MemoryTagScope tag(MemoryTag::Code);
  const auto hole = holes_.emplace(offset, size).first;
  join_with_next(hole);
  if (hole != holes_.begin()) join_with_next(std::prev(hole));
}

size_t CodeHeap::largest_hole() const {
  size_t largest = 0;
  for (const auto& [offset, size] : holes_) largest = std::max(largest, size);
  return largest;
}

void CodeHeap::join_with_next(Holes::iterator hole) {
  const auto next = std::next(hole);
  if (next == holes_.end() || hole->first + hole->second != next->first) return;
  hole->second += next->second;
  holes_.erase(next);
}

bool CodeHeap::reserve() {
  executable_ = Reservation::anywhere(capacity_, MemoryTag::Code);
  writable_ = Reservation::anywhere(capacity_, MemoryTag::Code);
  owner_table_ = Reservation::anywhere(owner_table_size(capacity_), MemoryTag::Code);
  return executable_ && writable_ && owner_table_ && map_twice(executable_, writable_);
}

// Both views take up address space, but the pages behind them are committed only once.
bool CodeHeap::commit_up_to(size_t end) {
  const size_t old_end = committed_;
  if (end <= old_end) return true;
  if (old_end == 0 && !reserve()) return false;
  const size_t new_end = std::min(align_up(end, commit_step), capacity_);
  const size_t old_table_end = owner_table_size(old_end);
  if (!owner_table_.commit(owner_table_.start() + old_table_end,
                           owner_table_size(new_end) - old_table_end)) {
    return false;
  }
  report_memory(MemoryAction::Commit, start() + old_end, new_end - old_end);
  committed_ = new_end;
  return true;
}

void CodeHeap::set_owner(size_t offset, size_t size, Nmethod* owner) {
  std::fill_n(owners() + offset / segment_size, size / segment_size, owner);
}

}  // namespace cortado
