#include <sys/mman.h>

#include <atomic>
#include <utility>

#include "vm/base/check.hpp"
#include "vm/base/host.hpp"
#include "vm/base/memory/memory_observer.hpp"
#include "vm/base/memory/reservation.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

// Low ranges start on multiples of this, which also keeps them well clear of the null page.
constexpr size_t low_range_spacing = 64 * megabyte;

void* map_inaccessible(void* address, size_t size, int placement) {
  void* start = mmap(address, size, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placement, -1, 0);
  return start == MAP_FAILED ? nullptr : start;
}

void* map_between(uintptr_t lowest, uintptr_t limit, size_t size) {
  for (uintptr_t wish = lowest; wish + size <= limit; wish += low_range_spacing) {
    void* start = map_inaccessible(reinterpret_cast<void*>(wish), size, 0);
    // The address is only a hint: if it is taken, the kernel picks a high one instead.
    if (start == nullptr || reinterpret_cast<uintptr_t>(start) + size <= limit) return start;
    munmap(start, size);
  }
  return nullptr;
}

}  // namespace

Reservation::Reservation(void* start, size_t size, MemoryTag tag)
    : start_(static_cast<std::byte*>(start)), size_(size), tag_(tag) {
  report_memory(MemoryAction::Reserve, start, size, tag);
}

Reservation::Reservation(Reservation&& other) noexcept { *this = std::move(other); }

Reservation& Reservation::operator=(Reservation&& other) noexcept {
  std::swap(start_, other.start_);
  std::swap(size_, other.size_);
  std::swap(tag_, other.tag_);
  return *this;
}

Reservation::~Reservation() {
  if (start_ == nullptr) return;
  report_memory(MemoryAction::Release, start_, size_);
  munmap(start_, size_);
}

Reservation Reservation::anywhere(size_t size, MemoryTag tag) {
  size = align_up(size, page_size);
  void* start = map_inaccessible(host().address_for_reservation(size), size, 0);
  return start == nullptr ? Reservation() : Reservation(start, size, tag);
}

Reservation Reservation::below(uintptr_t limit, size_t size, MemoryTag tag) {
  if (size > limit) return {};
  size = align_up(size, page_size);
  // Linux starts malloc's heap anywhere in the first gigabyte, so only addresses above that repeat.
  constexpr uintptr_t above_malloc = gigabyte + 4 * low_range_spacing;
  void* start = host_traits().hides_process ? map_between(above_malloc, limit, size) : nullptr;
  if (start == nullptr) start = map_between(low_range_spacing, limit, size);
  return start == nullptr ? Reservation() : Reservation(start, size, tag);
}

bool Reservation::commit(std::byte* start, size_t size) {
  check(start >= start_ && start + size <= end(), "commit outside the reservation");
  if (mprotect(start, size, PROT_READ | PROT_WRITE) != 0) return false;
  report_memory(MemoryAction::Commit, start, size);
  return true;
}

void Reservation::uncommit(std::byte* start, size_t size) {
  check(start >= start_ && start + size <= end(), "uncommit outside the reservation");
  report_memory(MemoryAction::Uncommit, start, size);
  if (size == 0 || map_inaccessible(start, size, MAP_FIXED) == start) return;
  // The process has all the mappings it may have. The pages can still go, though they stay usable.
  check(madvise(start, size, MADV_DONTNEED) == 0, "uncommit failed");
}

}  // namespace cortado
