// A buffer of records, which one thread fills.
//
// Most blocks die young, as most objects do. So a free first looks for its own malloc in the
// streak: the latest records, as far back as they are mallocs of one category with one sequence
// number. If it is there the two cancel, and neither reaches the table of live blocks.
//
//   what happened      malloc a 10    malloc b 50    free b    malloc c 20
//   what is handed on  malloc a 10    malloc c 20    peak: 30 bytes more than now
//
// The last record keeps the peaks exact. That one is enough, since nothing else changed during the
// streak: a record of any other thread would have ended it, by taking a new number.
#pragma once

#include <array>

#include "services/nmt/record.hpp"
#include "services/nmt/usage.hpp"

namespace cortado::nmt {

class Recorder {
 public:
  static constexpr size_t capacity = 127;

  void add(uint64_t sequence, const MemoryChange& change, SiteId site);
  // Call it before the records are read.
  void end_streak();
  // One more change may need a record for itself, and a peak before and after it.
  bool is_full() const { return count + 3 > capacity; }
  void clear() { count = drained = streak_.start = 0; }

  uint64_t next_to_drain() const { return records[drained].sequence; }

  Recorder* next = nullptr;  // in the queue or the pool
  size_t count = 0;
  size_t drained = 0;
  std::array<Record, capacity> records;

 private:
  struct Streak {
    size_t start = 0;  // the index of its first record
    uint64_t sequence = 0;
    MemoryTag tag{};
    bool has_cancelled = false;
    BlockUsage usage;
  };

  bool cancel_malloc(uintptr_t address);
  uint8_t& chain_for(uintptr_t address) { return chains_[address * golden_ratio >> 56]; }

  Streak streak_;
  // A hash table of the streak's mallocs, chained through Record::earlier. A link is an index plus
  // one. Nothing clears it: a stale link can only come after all of a chain's true ones.
  std::array<uint8_t, 256> chains_{};
};

inline void Recorder::add(uint64_t sequence, const MemoryChange& change, SiteId site) {
  const auto address = reinterpret_cast<uintptr_t>(change.address);
  const bool is_unbroken = sequence == streak_.sequence;
  if (change.action == MemoryAction::Free && is_unbroken && cancel_malloc(address)) return;

  const bool is_malloc = change.action == MemoryAction::Malloc;
  if (!is_malloc || !is_unbroken || change.tag != streak_.tag) {
    end_streak();
    streak_.sequence = sequence;
    streak_.tag = change.tag;
  }
  Record& record = records[count++];
  record = {sequence, address, change.size, change.action, site, change.tag};
  if (!is_malloc) {
    streak_.start = count;
    return;
  }
  streak_.usage.add(change.size);
  uint8_t& chain = chain_for(address);
  if (chain < count) record.earlier = chain;  // links lead backward, so every chain ends
  chain = static_cast<uint8_t>(count);
}

inline bool Recorder::cancel_malloc(uintptr_t address) {
  for (uint8_t* link = &chain_for(address); *link > streak_.start && *link <= count;) {
    Record& record = records[*link - 1];
    if (record.address != address || record.action == MemoryAction::Cancelled) {
      link = &record.earlier;
      continue;
    }
    *link = record.earlier;
    record.action = MemoryAction::Cancelled;
    streak_.usage.remove(record.size);
    streak_.has_cancelled = true;
    while (count > streak_.start && records[count - 1].action == MemoryAction::Cancelled) count--;
    return true;
  }
  return false;
}

inline void Recorder::end_streak() {
  if (streak_.has_cancelled) {
    const BlockUsage& usage = streak_.usage;
    records[count++] = {.sequence = streak_.sequence,
                        .size = usage.peak_bytes - usage.bytes,
                        .action = MemoryAction::Peak,
                        .tag = streak_.tag,
                        .blocks = static_cast<int8_t>(usage.count_at_peak - usage.count)};
  }
  streak_ = {.start = count};
}

}  // namespace cortado::nmt
