#include "vm/base/native_memory.hpp"

#include <cstdlib>
#include <new>

namespace cortado {

void* allocate_native(size_t size, MemoryTag /*tag*/) { return std::malloc(size); }

void* reallocate_native(void* block, size_t size, MemoryTag /*tag*/) {
  return std::realloc(block, size);
}

void free_native(void* block) { std::free(block); }

}  // namespace cortado

// The sanitizers bring their own operators, which also check that new and delete are paired.
#ifndef __SANITIZE_ADDRESS__
void* operator new(size_t size) {
  void* block = cortado::allocate_native(size, cortado::MemoryTagScope::current());
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void operator delete(void* block) noexcept { cortado::free_native(block); }
void operator delete(void* block, size_t /*size*/) noexcept { cortado::free_native(block); }
#endif
