#include "gc/support/heap_memory.hpp"

#include <algorithm>

#include "gc/support/boot_space.hpp"
#include "gc/support/side_table.hpp"
#include "vm/base/check.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/memory/page_hints.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// Both ends round up to a page.
bool move_committed_end(Reservation& range, uintptr_t from, uintptr_t to) {
  from = align_up(from, page_size);
  to = align_up(to, page_size);
  if (to > from) return range.commit(reinterpret_cast<std::byte*>(from), to - from);
  range.uncommit(reinterpret_cast<std::byte*>(to), from - to);
  return true;
}

}  // namespace

HeapMemory::HeapMemory(size_t size, size_t initial_heap_size, size_t max_heap_size)
    : initial_size(initial_heap_size),
      max_size(max_heap_size),
      range_(
          Reservation::below(heap_address_limit, BootSpace::max_size + size, MemoryTag::JavaHeap)),
      uncut_(range_.start()) {
  if (!range_) throw NoAddressSpace{};
  boot_ = std::make_unique<BootSpace>(*this);
}

HeapMemory::~HeapMemory() = default;

std::byte* HeapMemory::cut(size_t size) {
  size = align_up(size, space_alignment);
  check(size <= static_cast<size_t>(range_.end() - uncut_),
        "the collector's spaces are larger than -Xmx allows");
  uncut_ += size;
  return uncut_ - size;
}

uintptr_t HeapMemory::add_table(size_t entry_size) {
  check(peak_committed_ == 0, "a table beside the heap must be made before any space is resized");
  Reservation range =
      Reservation::anywhere(range_.size() / cards::size * entry_size, MemoryTag::GC);
  if (!range) throw NoAddressSpace{};
  const uintptr_t origin =
      reinterpret_cast<uintptr_t>(range.start()) - card_number(range_.start()) * entry_size;
  tables_.push_back({std::move(range), origin, entry_size});
  return origin;
}

bool HeapMemory::Table::move_end(const std::byte* from, const std::byte* to) {
  const uintptr_t old_end = origin + next_card_number(from) * entry_size;
  const uintptr_t new_end = origin + next_card_number(to) * entry_size;
  if (!move_committed_end(range, old_end, new_end)) return false;
  // A trace reads a table at random. In a large one, small pages would each cost a miss in the TLB.
  constexpr size_t large_step = 256 * kilobyte;
  if (vm().flags.UseTransparentHugePages && new_end > old_end + large_step) {
    prefer_huge_pages(range.start(), range.size());
  }
  return true;
}

bool HeapMemory::move_end(const std::byte* from, const std::byte* to) {
  for (Table& table : tables_) {
    if (!table.move_end(from, to)) return false;
  }
  if (!move_committed_end(range_, reinterpret_cast<uintptr_t>(from),
                          reinterpret_cast<uintptr_t>(to))) {
    return false;
  }
  if (std::max(from, to) > boot_->limit()) committed_ += to - from;
  peak_committed_ = std::max(peak_committed_, committed_);
  return true;
}

// Little data gets three times its size as free room, and much data two thirds.
size_t capacity_for(size_t live_bytes) {
  constexpr size_t generous_room = 80 * megabyte;
  const size_t room = std::max(live_bytes * 2 / 3, std::min(3 * live_bytes, generous_room));
  return align_up(live_bytes + room, page_size);
}

}  // namespace cortado
