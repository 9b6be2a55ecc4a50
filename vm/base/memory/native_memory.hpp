// Memory outside the Java heap, and what it is for.
//
// A process grows for more reasons than its Java objects. To be able to say which, every native
// allocation of the VM names a category. There are three doors:
//
//   allocate_native   blocks from malloc
//   operator new      the same, under the thread's current tag: this covers standard containers
//   Reservation       address space and its committed pages (reservation.hpp)
//
// The few places that map memory by themselves, such as the code cache, report it by hand.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cortado {

enum class MemoryTag : uint8_t {
#define MEMORY_TAG(identifier, name, help) identifier,
#include "vm/base/tables/memory_tags.def"
#undef MEMORY_TAG
};

// These return null when the system has no memory left.
void* allocate_native(size_t size, MemoryTag tag);
void* reallocate_native(void* block, size_t size, MemoryTag tag);
void free_native(void* block);

// While it lives, this thread's `new` expressions and containers count under `tag`.
class MemoryTagScope {
 public:
  explicit MemoryTagScope(MemoryTag tag) : outer_(current_) { current_ = tag; }
  ~MemoryTagScope() { current_ = outer_; }
  MemoryTagScope(const MemoryTagScope&) = delete;
  MemoryTagScope& operator=(const MemoryTagScope&) = delete;

  static MemoryTag current() { return current_; }

 private:
  static inline thread_local MemoryTag current_ = MemoryTag::Internal;
  MemoryTag outer_;
};

}  // namespace cortado
