// The live blocks from malloc, by address. A record of `free` has only an address, and this table
// knows its size and category.
//
// Open addressing in one array, because a table with nodes would call malloc for every block, and
// each of those calls would be another block.
#pragma once

#include <vector>

#include "services/nmt/record.hpp"

namespace cortado::nmt {

struct Block {
  uintptr_t address;
  size_t size : 42;
  MemoryTag tag : 5;
  bool is_arena_chunk : 1;
  SiteId site : site_id_bits;

  bool is_empty() const { return address == 0; }
};
static_assert(sizeof(Block) == 16);

class BlockTable {
 public:
  // Both return the block that had this address, which is empty if there was none.
  Block insert(Block block);
  Block remove(uintptr_t address);
  const Block* find(uintptr_t address) const;

  size_t size() const { return size_; }

  template <typename Action>
  void for_each(Action action) const {
    for (const Block& block : entries_) {
      if (!block.is_empty()) action(block);
    }
  }

 private:
  // Enough for the blocks of a boot, so that no short run pays for growing.
  static constexpr size_t least_capacity = 4096;

  size_t home_of(uintptr_t address) const;
  size_t index_of(uintptr_t address) const;
  // The table is a ring.
  size_t after(size_t index) const { return index + 1 == entries_.size() ? 0 : index + 1; }
  size_t distance(size_t from, size_t to) const {
    return to - from + (to < from ? entries_.size() : 0);
  }
  void resize(size_t capacity);

  std::vector<Block> entries_;
  size_t size_ = 0;
};

}  // namespace cortado::nmt
