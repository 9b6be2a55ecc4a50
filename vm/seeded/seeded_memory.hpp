// Native memory whose addresses are the same in every run. Linux moves malloc's heap about at
// random, and Java code can see where a block from Unsafe.allocateMemory or a direct buffer lies.
//
// Sizes are rounded up to a power of two, and a freed block waits for the next request of its size.
// That wastes address space but no memory, since pages are only backed once they are touched.
//
// The caller has the turn in a seeded run. The functions are those of native_memory.hpp.
#pragma once

#include <cstddef>

#include "vm/base/memory/native_memory.hpp"

namespace cortado::seeded_memory {

void* allocate(size_t size, MemoryTag tag);
void* reallocate(void* block, size_t size, MemoryTag tag);
void free(void* block);

}  // namespace cortado::seeded_memory
