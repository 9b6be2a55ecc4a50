#include "vm/base/memory/arena.hpp"

#include <algorithm>

#include "vm/base/memory/memory_observer.hpp"

namespace cortado {
namespace {

// Chunks double in between, so a small job stays small and a large one calls malloc rarely.
constexpr size_t smallest_chunk = 4 * kilobyte;
constexpr size_t largest_chunk = 64 * kilobyte;

}  // namespace

Arena::~Arena() {
  while (newest_ != nullptr) free_native(std::exchange(newest_, newest_->previous));
}

void* Arena::allocate_in_new_chunk(size_t size, size_t alignment) {
  size_t needed = 0;
  if (__builtin_add_overflow(size, sizeof(Chunk) + alignment, &needed)) throw std::bad_alloc();
  const size_t usual = std::clamp(footprint_, smallest_chunk, largest_chunk);
  const size_t chunk_size = std::max(needed, usual);
  void* memory = allocate_arena_chunk(chunk_size, tag_);
  if (memory == nullptr) throw std::bad_alloc();
  newest_ = new (memory) Chunk{newest_};
  footprint_ += chunk_size;

  const uintptr_t start = align_up(reinterpret_cast<uintptr_t>(newest_ + 1), alignment);
  // A block that fills its chunk leaves the bump pointer where there is still room.
  if (needed < usual) {
    top_ = start + size;
    end_ = reinterpret_cast<uintptr_t>(memory) + chunk_size;
  }
  return reinterpret_cast<void*>(start);
}

}  // namespace cortado
