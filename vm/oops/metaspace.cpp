#include "vm/oops/metaspace.hpp"

#include <algorithm>
#include <new>

#include "vm/base/memory_observer.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

constexpr size_t commit_step = 256 * kilobyte;
constexpr size_t largest_chunk = 64 * kilobyte;

}  // namespace

Metaspace::Metaspace()
    : range_(Reservation::below(narrow_pointer_limit, capacity, MemoryTag::Class)) {
  if (!range_) {
    throw StartupError{"Could not reserve address space for class metadata. Raise `ulimit -v`."};
  }
}

std::span<std::byte> Metaspace::carve(size_t size) {
  const MutexLock lock(mutex_);
  if (size > capacity - used_) throw std::bad_alloc();
  if (used_ + size > committed_) {
    const size_t more = align_up(used_ + size - committed_, commit_step);
    if (!range_.commit(range_.start() + committed_, more)) throw std::bad_alloc();
    committed_ += more;
  }
  std::byte* chunk = range_.start() + used_.fetch_add(size);
  // The range is reserved for classes, but the symbol table takes its chunks from it too.
  if (MemoryTagScope::current() == MemoryTag::Symbol) {
    report_memory(MemoryAction::Retag, chunk, size, MemoryTag::Symbol);
  }
  return {chunk, size};
}

void* MetadataArena::allocate(size_t size) {
  size = align_up(size, sizeof(void*));
  const MutexLock lock(mutex_);
  if (size > free_.size()) {
    // A large block gets a chunk of its own, so that the rest of this one is not wasted.
    if (size > next_chunk_size_ / 2) return space_.carve(size).data();
    free_ = space_.carve(next_chunk_size_);
    next_chunk_size_ = std::min(2 * next_chunk_size_, largest_chunk);
  }
  void* block = free_.data();
  free_ = free_.subspan(size);
  return block;
}

}  // namespace cortado
