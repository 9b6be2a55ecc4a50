#include "gc/support/space.hpp"

#include "vm/base/flags.hpp"
#include "vm/base/memory/page_hints.hpp"
#include "vm/base/startup_error.hpp"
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

Space::Space(HeapMemory& memory, size_t max_capacity)
    : memory_(memory),
      start_(memory.cut(max_capacity)),
      bottom_(start_),
      top_(start_),
      end_(start_),
      limit_(start_ + align_down(max_capacity, object_alignment)),
      never_used_(start_) {}

Block Space::allocate(const AllocationRequest& request) {
  if (request.may_grow) make_room(request.least);
  if (request.least > free()) return {};
  const size_t size = std::min(request.wanted, free());
  std::byte* start = try_allocate(size);
  // Memory that has never held an object is still zero, as the OS gave it.
  return {start, size, start < never_used_ ? static_cast<size_t>(never_used_ - start) : 0};
}

bool Space::resize(size_t wanted) {
  const size_t capacity = std::min(align_up(wanted, object_alignment), max_capacity());
  std::byte* end = std::max(top_, start_ + capacity);
  if (!memory_.move_end(end_, end)) return false;
  prepare_pages(page_above(end_), page_above(end));
  never_used_ = std::min(never_used_, page_above(end));
  end_ = end;
  return true;
}

void Space::set_initial_capacity(size_t wanted) {
  if (resize(wanted)) return;
  throw StartupError{"There is not enough memory for the initial heap. Lower -Xms and -Xmn."};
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
