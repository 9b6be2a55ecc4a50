// The standard containers, with their memory in the arena of the current compilation.
//
// A compilation makes tens of thousands of short lists, and all of them die with its graph. So none
// is freed singly, and making one only moves a pointer. HotSpot calls this a ResourceArea.
//
// Nothing that outlives the graph may be one of these.
#pragma once

#include <deque>
#include <unordered_map>
#include <utility>
#include <vector>

#include "vm/base/memory/arena.hpp"

namespace cortado::ir {

// While it lives, it is where this thread's containers get their memory.
class CompilationArena : public Arena {
 public:
  CompilationArena() : Arena(MemoryTag::Compiler), outer_(std::exchange(current_, this)) {}
  ~CompilationArena() { current_ = outer_; }

  static Arena& current() { return *current_; }

 private:
  static inline thread_local CompilationArena* current_ = nullptr;
  CompilationArena* outer_;
};

template <typename T>
struct ArenaAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming)

  ArenaAllocator() = default;
  template <typename Other>
  ArenaAllocator(const ArenaAllocator<Other>& /*other*/) {}

  T* allocate(size_t count) {
    constexpr size_t size = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    return static_cast<T*>(CompilationArena::current().allocate(count * size, alignof(T)));
  }
  void deallocate(T* /*elements*/, size_t /*count*/) {}
  bool operator==(const ArenaAllocator&) const = default;
};

template <typename T>
using Vector = std::vector<T, ArenaAllocator<T>>;
template <typename T>
using Deque = std::deque<T, ArenaAllocator<T>>;
template <typename Key, typename Value>
using HashMap = std::unordered_map<Key, Value, std::hash<Key>, std::equal_to<Key>,
                                   ArenaAllocator<std::pair<const Key, Value>>>;

}  // namespace cortado::ir
