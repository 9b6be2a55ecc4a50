#include "gc/space.hpp"

#include "vm/base/flags.hpp"
#include "vm/base/memory/page_hints.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

constexpr size_t min_growth = 256 * kilobyte;
// The start of each space keeps small pages, so that a small program has a small footprint.
constexpr size_t small_page_prefix = 4 * megabyte;

std::byte* page_above(const std::byte* address) {
  return reinterpret_cast<std::byte*>(align_up(reinterpret_cast<uintptr_t>(address), page_size));
}

void fill_with_poison(std::byte* begin, std::byte* end) {
  if (begin >= end) return;
  std::fill(reinterpret_cast<uint32_t*>(begin), reinterpret_cast<uint32_t*>(end), Space::poison);
}

}  // namespace

Space::Space(HeapMemory& memory, std::byte* start, size_t max_capacity)
    : memory_(memory),
      start_(start),
      bottom_(start),
      top_(start),
      end_(start),
      limit_(start + max_capacity),
      never_used_(start) {}

bool Space::resize(size_t wanted) {
  std::byte* end = std::max(top_, start_ + std::min(wanted, max_capacity()));
  if (!memory_.card_table.move_end(end_, end) || !memory_.bitmap.move_end(end_, end) ||
      !move_committed_end(memory_.range, reinterpret_cast<uintptr_t>(end_),
                          reinterpret_cast<uintptr_t>(end))) {
    return false;
  }
  prepare_pages(page_above(end_), page_above(end));
  never_used_ = std::min(never_used_, page_above(end));
  end_ = end;
  return true;
}

void Space::prepare_pages(std::byte* from, std::byte* to) const {
  std::byte* large_part = std::max(from, start_ + small_page_prefix);
  if (vm().flags.UseTransparentHugePages && large_part < to) {
    prefer_huge_pages(large_part, to - large_part);
  }
  if (!vm().flags.AlwaysPreTouch) return;
  for (std::byte* page = from; page < to; page += page_size) *page = std::byte{0};
}

bool Space::make_room(size_t size) {
  if (size <= free()) return true;
  if (size > available()) return false;
  const size_t needed = capacity() + size - free();
  const size_t spare = std::max(min_growth, capacity() / 8);
  return resize(align_up(needed + spare, min_growth)) || resize(needed);
}

void Space::set_contents(std::byte* bottom, std::byte* top) {
  if (vm().flags.GCALotInterval != 0) {
    fill_with_poison(bottom_, std::min(top_, bottom));
    fill_with_poison(std::max(bottom_, top), top_);
  }
  never_used_ = std::max(never_used_, top_);
  bottom_ = bottom;
  top_ = top;
}

}  // namespace cortado
