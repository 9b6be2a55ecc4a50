// The figures that tracking adds up, for each category and for each call site.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <string_view>

#include "vm/base/memory/native_memory.hpp"

namespace cortado::nmt {

// Indexed by MemoryTag.
inline constexpr std::string_view category_names[] = {
#define MEMORY_TAG(identifier, name, help) name,
#include "vm/base/tables/memory_tags.def"
#undef MEMORY_TAG
};
inline constexpr size_t category_count = std::size(category_names);

inline std::string_view name_of(MemoryTag tag) { return category_names[static_cast<size_t>(tag)]; }

// `bytes` and `count` stand apart. Side by side, the compiler would read both as one vector just
// after it had written them singly, and the processor would stall on that for each record.
struct BlockUsage {
  size_t bytes = 0;
  size_t peak_bytes = 0;
  size_t count = 0;
  size_t count_at_peak = 0;

  void add(size_t size) {
    bytes += size;
    count++;
    note_peak();
  }
  void note_peak(size_t more_bytes = 0, int more_blocks = 0) {
    if (bytes + more_bytes < peak_bytes) return;
    peak_bytes = bytes + more_bytes;
    count_at_peak = count + more_blocks;
  }
  void remove(size_t size) {
    bytes -= size;
    count--;
  }
};

struct SpaceUsage {
  size_t reserved = 0;
  size_t committed = 0;
};

struct Usage {
  BlockUsage malloc;
  BlockUsage arena;
  SpaceUsage mmap;
  size_t peak = 0;               // of committed()
  size_t committed_at_main = 0;  // committed() when the program's main began

  // As in HotSpot, a block from malloc counts as both reserved and committed.
  size_t reserved() const { return malloc.bytes + arena.bytes + mmap.reserved; }
  size_t committed() const { return malloc.bytes + arena.bytes + mmap.committed; }
  void note_peak(size_t more_bytes = 0) { peak = std::max(peak, committed() + more_bytes); }
};

template <typename T>
struct ByCategory : std::array<T, category_count> {
  T& of(MemoryTag tag) { return (*this)[static_cast<size_t>(tag)]; }
  const T& of(MemoryTag tag) const { return (*this)[static_cast<size_t>(tag)]; }
};

struct Totals {
  ByCategory<Usage> categories{};
  Usage all;
  bool has_main_started = false;

  // Applies `change` to the category and to the sum of all.
  template <typename Change>
  void update(MemoryTag tag, Change change) {
    change(categories.of(tag));
    change(all);
  }
};

}  // namespace cortado::nmt
