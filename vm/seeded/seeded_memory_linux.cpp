#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "vm/base/memory/memory_observer.hpp"
#include "vm/base/units.hpp"
#include "vm/seeded/seeded_memory.hpp"

namespace cortado::seeded_memory {
namespace {

// Each size has a region of its own, far from all that the kernel places, so an address tells the
// size of its block. A region is mapped as it fills.
constexpr uintptr_t first_region = uintptr_t{0x20} << 40;
constexpr int region_bits = 38;
constexpr size_t smallest_block = 16;

struct Region {
  size_t used = 0;
  size_t mapped = 0;
  void* first_free = nullptr;  // each free block holds the address of the next
};

std::array<Region, region_bits + 1> regions;  // by log2 of the blocks' size

// Beyond `regions` for a block that malloc made.
size_t size_bits_of(const void* block) {
  return (reinterpret_cast<uintptr_t>(block) - first_region) >> region_bits;
}

bool map_more(Region& region, std::byte* start, size_t size) {
  if (region.mapped + size > size_t{1} << region_bits) return false;
  const int kind = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE;
  if (mmap(start + region.mapped, size, PROT_READ | PROT_WRITE, kind, -1, 0) == MAP_FAILED)
    return false;
  region.mapped += size;
  return true;
}

void* take_block(size_t bits) {
  Region& region = regions[bits];
  if (void* block = region.first_free) {
    region.first_free = *static_cast<void**>(block);
    return block;
  }
  const size_t size = size_t{1} << bits;
  auto* start = reinterpret_cast<std::byte*>(first_region + (bits << region_bits));
  if (region.used == region.mapped && !map_more(region, start, std::max(size, megabyte)))
    return nullptr;
  return start + std::exchange(region.used, region.used + size);
}

}  // namespace

void* allocate(size_t size, MemoryTag tag) {
  const size_t bits = std::bit_width(std::max(size, smallest_block) - 1);
  void* block = bits < regions.size() ? take_block(bits) : nullptr;
  if (block != nullptr) report_memory(MemoryAction::Malloc, block, size, tag);
  return block;
}

void* reallocate(void* block, size_t size, MemoryTag tag) {
  if (block == nullptr) return allocate(size, tag);
  const size_t bits = size_bits_of(block);
  if (bits >= regions.size()) return reallocate_native(block, size, tag);
  void* moved = allocate(size, tag);
  if (moved == nullptr) return nullptr;
  std::memcpy(moved, block, std::min(size, size_t{1} << bits));
  free(block);
  return moved;
}

void free(void* block) {
  const size_t bits = size_bits_of(block);
  if (bits >= regions.size()) return free_native(block);
  report_memory(MemoryAction::Free, block);
  if (size_t{1} << bits >= megabyte) madvise(block, size_t{1} << bits, MADV_DONTNEED);
  *static_cast<void**>(block) = std::exchange(regions[bits].first_free, block);
}

}  // namespace cortado::seeded_memory
