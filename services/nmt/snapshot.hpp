// What is allocated: the result of applying every record, in order, up to the end of a generation.
//
// Records come one at a time, so the peaks are exact. One thread at a time may use it.
#pragma once

#include <span>

#include "services/nmt/address_map.hpp"
#include "services/nmt/block_table.hpp"
#include "services/nmt/usage.hpp"

namespace cortado::nmt {

class Snapshot {
 public:
  void merge(std::span<const Record> records);
  // What the totals would be after that, which changes nothing.
  Totals totals_after(std::span<const Record> records) const;

  // Frees the largest table. The totals stay as they are.
  void forget_blocks() { blocks_ = {}; }

  const Totals& totals() const { return totals_; }
  const BlockTable& blocks() const { return blocks_; }
  const AddressMap& address_map() const { return address_map_; }
  // Frees of blocks that were never recorded. Each is a call of malloc that bypassed tracking.
  size_t unmatched_frees() const { return unmatched_frees_; }

 private:
  void add_block(const Record& record);
  void remove_block(uintptr_t address);
  void uncount(Block block);
  void note_peak(const Record& record);
  void mark_start_of_main();

  Totals totals_;
  BlockTable blocks_;
  AddressMap address_map_{totals_};
  size_t unmatched_frees_ = 0;
};

}  // namespace cortado::nmt
