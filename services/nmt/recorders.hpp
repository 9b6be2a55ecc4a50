// How threads say what they allocate without waiting for each other.
//
// Each thread appends to a Recorder of its own. That loses the order between threads, which
// matters, because malloc reuses addresses:
//
//   thread A   #7 malloc 0x5a0, 64 bytes                    #9 malloc 0x5a0, 48 bytes
//   thread B                                #8 free 0x5a0
//
// Read thread by thread, B would free the wrong block. So records have numbers from one global
// sequence, and are put back in that order before anyone looks at them. Taking a number is an
// atomic addition, which costs as much as the rest of a record. So a thread goes on using its
// number until it sees that another has taken one. Records with the same number are in order
// already.
//
//   pool --> a thread's slot --full, or sync--> queue --drain--> records in order
//     ^-----------------------------------------------------'
//
// A sync ends a generation. Threads in native code go on recording during a safepoint, so a
// generation ends at a sequence number and not at the stop. The invariant: when a sync is over,
// every record numbered below that end has been queued. It holds because a thread finds its number
// and appends under its slot's lock, and the sync first takes the end, and then every lock.
//
// This is the design of JDK 7. Since JDK 8, HotSpot puts a header before each block and updates
// shared counters.
#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include "services/nmt/recorder.hpp"
#include "vm/base/function_ref.hpp"
#include "vm/base/sync/spin_lock.hpp"

namespace cortado::nmt {

struct RecorderStatistics {
  uint64_t records = 0;
  uint64_t generations = 0;
  size_t recorders = 0;
  size_t queued = 0;
  size_t most_queued = 0;
};

// What one sync gathered from the slots.
struct SyncResult {
  size_t recorders = 0;
  size_t records = 0;
};

class Recorders {
 public:
  // Holds the Recorder that a thread is filling. Threads may share one, and then take turns.
  class Slot {
   public:
    explicit Slot(Recorders& owner);
    ~Slot();
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;

   private:
    friend class Recorders;

    Recorders& owner_;
    SpinLock lock_;
    Recorder* recorder_ = nullptr;
    uint64_t sequence_ = 0;  // no two recorders have records with the same number
    Slot* next_ = nullptr;
    Slot** link_ = nullptr;  // the pointer to this slot
  };

  enum class Outcome : uint8_t { Recorded, TookRecorder, OutOfMemory };

  Recorders() = default;
  ~Recorders() { discard(); }

  // Numbers the change and appends it. Any thread, in any state.
  Outcome record(Slot& slot, const MemoryChange& change, SiteId site);

  // Ends a generation. Any thread, in any state; it neither allocates nor waits for a drain.
  SyncResult sync();

  // Hands over the records of all generations that have ended, in order, in any number of calls.
  // One thread at a time.
  void drain(FunctionRef<void(std::span<const Record>)> consume);

  // A copy of the records that no drain has had, in order. Only while no other thread records or
  // drains, and while the caller's own allocations are not recorded.
  std::vector<Record> peek();

  // Frees the queue and the pool. Nothing can be drained afterwards.
  void discard();

  size_t queued() const { return queued_.load(std::memory_order_relaxed); }
  RecorderStatistics statistics();

 private:
  void append(Slot& slot, const MemoryChange& change, SiteId site);
  bool give_empty_recorder(Slot& slot);
  void enqueue(Slot& slot);
  void put_in_pool(Recorder* recorder);

  // Locks are taken in this order: slots_lock_, a slot's own, lists_lock_.
  SpinLock slots_lock_;
  Slot* slots_ = nullptr;

  SpinLock lists_lock_;
  Recorder* queue_ = nullptr;
  Recorder* pool_ = nullptr;
  uint64_t generation_end_ = 0;
  std::atomic<size_t> queued_ = 0;
  RecorderStatistics statistics_;

  // The drain's own: a heap of recorders, with the lowest number that is not yet drained on top.
  std::vector<Recorder*> draining_;

  // In a cache line of its own, since every thread writes it.
  alignas(64) std::atomic<uint64_t> latest_sequence_ = 0;
};

// These two run for every allocation.
inline Recorders::Outcome Recorders::record(Slot& slot, const MemoryChange& change, SiteId site) {
  const std::lock_guard lock(slot.lock_);
  // A thread that records little never fills a recorder, but queues one when it ends. So the
  // queue is worth a look whenever a slot needs a new one.
  Outcome outcome = Outcome::Recorded;
  if (slot.recorder_ == nullptr) [[unlikely]] {
    if (!give_empty_recorder(slot)) return Outcome::OutOfMemory;
    outcome = Outcome::TookRecorder;
  }
  append(slot, change, site);
  if (slot.recorder_->is_full()) enqueue(slot);
  return outcome;
}

inline void Recorders::append(Slot& slot, const MemoryChange& change, SiteId site) {
  if (slot.sequence_ != latest_sequence_) slot.sequence_ = ++latest_sequence_;
  slot.recorder_->add(slot.sequence_, change, site);
}

}  // namespace cortado::nmt
