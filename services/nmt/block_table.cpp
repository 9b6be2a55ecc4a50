#include "services/nmt/block_table.hpp"

#include <algorithm>
#include <utility>

namespace cortado::nmt {

size_t BlockTable::home_of(uintptr_t address) const {
  constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  return wrap((address >> 4) * golden_ratio >> 32);
}

// Of the entry with this address, or else of the empty one where it belongs.
size_t BlockTable::index_of(uintptr_t address) const {
  size_t index = home_of(address);
  while (entries_[index].address != address && entries_[index].address != 0)
    index = wrap(index + 1);
  return index;
}

const Block* BlockTable::find(uintptr_t address) const {
  if (size_ == 0) return nullptr;
  const Block& entry = entries_[index_of(address)];
  return entry.address == 0 ? nullptr : &entry;
}

Block BlockTable::insert(Block block) {
  if (3 * size_ >= 2 * entries_.size()) grow();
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
  for (size_t next = wrap(hole + 1); entries_[next].address != 0; next = wrap(next + 1)) {
    if (wrap(next - home_of(entries_[next].address)) >= wrap(next - hole)) {
      entries_[hole] = entries_[next];
      hole = next;
    }
  }
  entries_[hole].address = 0;
  size_--;
  return removed;
}

void BlockTable::grow() {
  constexpr size_t first_capacity = 1024;
  std::vector<Block> blocks(std::max(first_capacity, 2 * entries_.size()));
  blocks.swap(entries_);
  for (const Block& block : blocks) {
    if (block.address != 0) entries_[index_of(block.address)] = block;
  }
}

}  // namespace cortado::nmt
