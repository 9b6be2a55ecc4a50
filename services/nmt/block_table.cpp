#include "services/nmt/block_table.hpp"

#include <algorithm>
#include <utility>

namespace cortado::nmt {

size_t BlockTable::home_of(uintptr_t address) const {
  const uint64_t fraction = (address >> 4) * golden_ratio >> 32;  // of 2^32
  return fraction * entries_.size() >> 32;
}

// Of the entry with this address, or else of the empty one where it belongs.
size_t BlockTable::index_of(uintptr_t address) const {
  size_t index = home_of(address);
  while (entries_[index].address != address && entries_[index].address != 0) index = after(index);
  return index;
}

const Block* BlockTable::find(uintptr_t address) const {
  if (size_ == 0) return nullptr;
  const Block& entry = entries_[index_of(address)];
  return entry.address == 0 ? nullptr : &entry;
}

Block BlockTable::insert(Block block) {
  // By a half only: the table is most of the tracker's own memory, and a large step looks like a
  // leak.
  if (3 * size_ >= 2 * entries_.size()) resize(std::max(least_capacity, entries_.size() / 2 * 3));
  const Block replaced = std::exchange(entries_[index_of(block.address)], block);
  if (replaced.is_empty()) size_++;
  return replaced;
}

Block BlockTable::remove(uintptr_t address) {
  const Block* found = find(address);
  if (found == nullptr) return {};
  const Block removed = *found;
  // A search stops at an empty entry, so move back each later block whose search passes the hole.
  size_t hole = found - entries_.data();
  for (size_t next = after(hole); entries_[next].address != 0; next = after(next)) {
    if (distance(home_of(entries_[next].address), next) >= distance(hole, next)) {
      entries_[hole] = entries_[next];
      hole = next;
    }
  }
  entries_[hole].address = 0;
  size_--;
  // A burst of blocks must not leave a large table behind for the rest of the run.
  if (8 * size_ < entries_.size() && entries_.size() >= 2 * least_capacity)
    resize(entries_.size() / 2);
  return removed;
}

void BlockTable::resize(size_t capacity) {
  std::vector<Block> blocks(capacity);
  blocks.swap(entries_);
  for (const Block& block : blocks) {
    if (block.address != 0) entries_[index_of(block.address)] = block;
  }
}

}  // namespace cortado::nmt
