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

#include <algorithm>
#include <array>
#include <utility>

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

  uint64_t next_to_drain() const { return records[drained].sequence; }

  Recorder* next = nullptr;  // in the queue or the pool
  size_t count = 0;
  size_t drained = 0;
  std::array<Record, capacity> records;

 private:
  struct Streak {
    uint64_t sequence = 0;  // 0 once it has ended
    size_t start = 0;       // the index of its first record
    MemoryTag tag{};
    bool has_cancelled = false;
    BlockUsage usage;
  };

  void join_streak(Record& latest);
  bool cancel_malloc(uintptr_t address);
  uint8_t& chain_for(uintptr_t address) { return chains_[address * golden_ratio >> 56]; }

  Streak streak_;
  // A hash table of the streak's mallocs, chained through Record::earlier. A link is an index plus
  // one. Nothing clears it: a stale link can only come after all of a chain's true ones.
  std::array<uint8_t, 256> chains_{};
};

inline void Recorder::add(uint64_t sequence, const MemoryChange& change, SiteId site) {
  const auto address = reinterpret_cast<uintptr_t>(change.address);
  const bool is_malloc = change.action == MemoryAction::Malloc;
  const bool is_unbroken = sequence == streak_.sequence;
  if (change.action == MemoryAction::Free && is_unbroken && cancel_malloc(address)) return;

  if (!is_malloc || !is_unbroken || change.tag != streak_.tag) {
    end_streak();
    if (is_malloc) streak_ = {.sequence = sequence, .start = count, .tag = change.tag};
  }
  // The worker read this memory last, and taking a lock waits for earlier stores to reach it.
  constexpr size_t records_ahead = 8;
  __builtin_prefetch(&records[std::min(count + records_ahead, capacity - 1)], 1);
  records[count++] = {sequence, address, change.size, change.action, site, change.tag};
  if (is_malloc) join_streak(records[count - 1]);
}

inline void Recorder::join_streak(Record& latest) {
  streak_.usage.add(latest.size);
  uint8_t& chain = chain_for(latest.address);
  latest.earlier = chain < count ? chain : 0;  // links lead backward, so every chain ends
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
  const uint64_t sequence = std::exchange(streak_.sequence, 0);
  if (!std::exchange(streak_.has_cancelled, false)) return;
  const BlockUsage& usage = streak_.usage;
  records[count++] = {.sequence = sequence,
                      .size = usage.peak_bytes - usage.bytes,
                      .action = MemoryAction::Peak,
                      .tag = streak_.tag,
                      .blocks = static_cast<int8_t>(usage.count_at_peak - usage.count)};
}

}  // namespace cortado::nmt
