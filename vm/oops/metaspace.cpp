#include "vm/oops/metaspace.hpp"

#include <algorithm>
#include <new>

#include "vm/base/memory/memory_observer.hpp"
#include "vm/base/memory/page_hints.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/oops/lent_space.hpp"

namespace cortado {
namespace {

constexpr size_t commit_step = 256 * kilobyte;
constexpr size_t filled_by_boot = 4 * megabyte;
constexpr size_t largest_chunk = 64 * kilobyte;

}  // namespace

Metaspace::Metaspace()
    : range_(Reservation::below(narrow_pointer_limit, machine::affordable_reservation(capacity),
                                MemoryTag::Class)) {
  if (!range_) {
    throw StartupError{"Could not reserve address space for class metadata. " +
                       machine::explain_address_space()};
  }
  lent_ = std::make_unique<LentSpace>(range_);
}

Metaspace::~Metaspace() = default;

std::span<std::byte> Metaspace::carve(size_t size) {
  const MutexLock lock(mutex_);
  const size_t room = lent_->bottom() - range_.start();
  const size_t needed = std::max(align_up(used_ + size, commit_step), filled_by_boot);
  if (needed > room) throw std::bad_alloc();
  if (used_ + size > committed_) {
    std::byte* fresh = range_.start() + committed_;
    const size_t more = needed - committed_;
    if (!range_.commit(fresh, more)) throw std::bad_alloc();
    if (committed_ == 0) prefer_huge_pages(fresh, more);
    prefault(fresh, more);
    committed_ += more;
  }
  std::byte* chunk = range_.start() + used_.fetch_add(size);
  // The range is reserved for classes, but the symbol table takes its chunks from it too.
  if (MemoryTagScope::current() == MemoryTag::Symbol) {
    report_memory(MemoryAction::Retag, chunk, size, MemoryTag::Symbol);
  }
  return {chunk, size};
}

std::span<std::byte> Metaspace::lend(size_t size) {
  const MemoryTagScope tag(MemoryTag::Class);
  const MutexLock lock(mutex_);
  return lent_->lend(size, range_.start() + committed_);
}

void Metaspace::take_back(std::span<std::byte> block) {
  const MemoryTagScope tag(MemoryTag::Class);
  const MutexLock lock(mutex_);
  peak_used_ = peak_used();
  lent_->take_back(block);
}

bool Metaspace::is_lent(const void* metadata) const { return metadata >= lent_->bottom(); }
size_t Metaspace::lent() const { return lent_->used(); }
size_t Metaspace::committed() const { return committed_ + lent_->committed(); }

MetadataArena::~MetadataArena() {
  for (const std::span<std::byte> chunk : borrowed_) space_.take_back(chunk);
}

size_t MetadataArena::borrowed_size() const {
  size_t size = 0;
  for (const std::span<std::byte> chunk : borrowed_) size += chunk.size();
  return size;
}

std::span<std::byte> MetadataArena::new_chunk(size_t size) {
  if (lifespan_ == Lifespan::Permanent) return space_.carve(size);
  const MemoryTagScope tag(MemoryTag::Class);
  return borrowed_.emplace_back(space_.lend(size));
}

void* MetadataArena::allocate(size_t size) {
  size = align_up(size, sizeof(void*));
  const MutexLock lock(mutex_);
  if (size > free_.size()) {
    // A large block gets a chunk of its own, so that the rest of this one is not wasted.
    if (size > next_chunk_size_ / 2) return new_chunk(size).data();
    free_ = new_chunk(next_chunk_size_);
    next_chunk_size_ = std::min(2 * next_chunk_size_, largest_chunk);
  }
  void* block = free_.data();
  free_ = free_.subspan(size);
  return block;
}

}  // namespace cortado
