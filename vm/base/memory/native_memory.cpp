#include "vm/base/memory/native_memory.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

#include "vm/base/memory/memory_observer.hpp"
#include "vm/base/memory/memory_reserve.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

thread_local std::span<std::byte> emergency_memory;

bool is_emergency() { return emergency_memory.data() != nullptr; }

void* allocate_in_emergency(size_t size) {
  size = align_up(size, alignof(std::max_align_t));
  if (size > emergency_memory.size()) return nullptr;
  void* block = emergency_memory.data();
  emergency_memory = emergency_memory.subspan(size);
  return block;
}

// Inlined, so that the observer is told of the public function's caller.
[[gnu::always_inline]] inline void* allocate(MemoryAction kind, size_t size, MemoryTag tag) {
  if (is_emergency()) [[unlikely]] {
    return allocate_in_emergency(size);
  }
  void* block = std::malloc(size);
  if (block != nullptr) report_memory(kind, block, size, tag);
  return block;
}

[[gnu::always_inline]] inline void* allocate_or_use_reserve(MemoryAction kind, size_t size,
                                                            MemoryTag tag) {
  if (void* block = allocate(kind, size, tag)) [[likely]]
    return block;
  memory_reserve::release();
  return allocate(kind, size, tag);
}

}  // namespace

void* allocate_native(size_t size, MemoryTag tag) {
  return allocate(MemoryAction::Malloc, size, tag);
}

void* allocate_arena_chunk(size_t size, MemoryTag tag) {
  return allocate_or_use_reserve(MemoryAction::MallocArenaChunk, size, tag);
}

void* reallocate_native(void* block, size_t size, MemoryTag tag) {
  if (is_emergency()) return nullptr;
  if (block != nullptr) report_memory(MemoryAction::Free, block);
  // Asked for 0 bytes, realloc would free the block and return null, which reads as a failure.
  if (void* moved = std::realloc(block, size == 0 ? 1 : size)) {
    report_memory(MemoryAction::Malloc, moved, size, tag);
    return moved;
  }
  if (block != nullptr) report_memory(MemoryAction::Malloc, block, malloc_usable_size(block), tag);
  return nullptr;
}

void free_native(void* block) {
  if (block == nullptr || is_emergency()) return;
  report_memory(MemoryAction::Free, block);
  std::free(block);
}

void use_emergency_memory(std::span<std::byte> memory) { emergency_memory = memory; }

}  // namespace cortado

// The sanitizers bring their own operators, which also check that new and delete are paired.
#ifndef __SANITIZE_ADDRESS__
void* operator new(size_t size) {
  using namespace cortado;
  void* block = allocate_or_use_reserve(MemoryAction::Malloc, size, MemoryTagScope::current());
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void* operator new(size_t size, std::align_val_t alignment) {
  using namespace cortado;
  const auto boundary = static_cast<size_t>(alignment);
  // std::pmr asks in this way for every block, and those may use the reserve too.
  if (boundary <= alignof(std::max_align_t)) return operator new(size);
  void* block = std::aligned_alloc(boundary, align_up(size, boundary));
  if (block == nullptr) throw std::bad_alloc();
  report_memory(MemoryAction::Malloc, block, size, MemoryTagScope::current());
  return block;
}

// The library's other forms, for arrays and nothrow, call these.
void operator delete(void* block) noexcept { cortado::free_native(block); }
void operator delete(void* block, size_t /*size*/) noexcept { cortado::free_native(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  cortado::free_native(block);
}
#endif
