// Memory for many small things that die together, such as the graph of one compilation.
//
//   newest chunk [ previous | used used used |top    free    ]end
//                      '--> older chunk [ previous | used used ] --> null
//
// Allocating moves a pointer. Nothing is freed singly and no destructor runs: the Arena's own frees
// the chunks. One thread at a time may use it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "vm/base/memory/native_memory.hpp"
#include "vm/base/units.hpp"

namespace cortado {

class Arena {
 public:
  explicit Arena(MemoryTag tag) : tag_(tag) {}
  ~Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  // Not zeroed. `alignment` is a power of two. Throws std::bad_alloc.
  void* allocate(size_t size, size_t alignment = alignof(std::max_align_t)) {
    const uintptr_t start = align_up(top_, alignment);
    if (start >= end_ || size > end_ - start) return allocate_in_new_chunk(size, alignment);
    top_ = start + size;
    return reinterpret_cast<void*>(start);
  }

  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    static_assert(std::is_trivially_destructible_v<T>, "an Arena runs no destructor");
    return new (allocate(sizeof(T), alignof(T))) T(std::forward<Arguments>(arguments)...);
  }

  // The elements are value-initialized, so numbers and pointers are zero.
  template <typename T>
  std::span<T> make_array(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>, "an Arena runs no destructor");
    constexpr size_t element_size = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    if (count > SIZE_MAX / element_size) throw std::bad_alloc();
    T* elements = static_cast<T*>(allocate(count * element_size, alignof(T)));
    std::uninitialized_value_construct_n(elements, count);
    return {elements, count};
  }

  // The size of all chunks.
  size_t footprint() const { return footprint_; }

 private:
  struct Chunk {
    Chunk* previous;
  };

  void* allocate_in_new_chunk(size_t size, size_t alignment);

  MemoryTag tag_;
  Chunk* newest_ = nullptr;
  uintptr_t top_ = 0;
  uintptr_t end_ = 0;
  size_t footprint_ = 0;
};

}  // namespace cortado
