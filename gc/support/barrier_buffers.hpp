// Where a barrier leaves objects for the marker.
//
// A barrier runs on every store, so it must not take a lock. Each thread has a buffer of its own,
// and only a full one passes, under a lock, to the list that the marker reads:
//
//   thread 1   [ a b c . . ]  --full-->  [ . . . . . ] [ . . . . . ]  --take_full-->  marker
//   thread 2   [ d . . . . ]
//
// What lies in a buffer that is not full can be taken only while its thread is stopped.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vm/base/function_ref.hpp"
#include "vm/base/sync/mutex.hpp"
#include "vm/oops/reference.hpp"

namespace cortado {

class BarrierBuffers;

// One thread's.
class BarrierBuffer {
 public:
  static constexpr size_t capacity = 256;

  explicit BarrierBuffer(BarrierBuffers& all) : all_(all) {}

  void push(const Object* object) {
    entries_.push_back(encode(object));
    if (entries_.size() == capacity) hand_over();
  }
  std::span<const NarrowRef> entries() const { return entries_; }

  int64_t barrier_calls = 0;  // since the last take_all

 private:
  friend class BarrierBuffers;
  void hand_over();

  BarrierBuffers& all_;
  std::vector<NarrowRef> entries_;
};

class BarrierBuffers {
 public:
  using Action = FunctionRef<void(Object*)>;

  // Empties one full buffer. Returns false if there is none. Any thread may call it.
  bool take_full(Action action);
  // At a safepoint: empties them all, full or not.
  void take_all(Action action);

  // As a thread starts and ends. What it leaves behind counts as a full buffer.
  void add(BarrierBuffer& buffer);
  void remove(BarrierBuffer& buffer);

  // Totals. They are up to date after take_all.
  int64_t barrier_calls() const { return barrier_calls_; }
  int64_t entries() const { return entries_; }

 private:
  friend class BarrierBuffer;
  void receive(BarrierBuffer& buffer);

  Mutex mutex_;
  std::vector<BarrierBuffer*> of_threads_;
  std::vector<std::vector<NarrowRef>> full_;
  int64_t barrier_calls_ = 0;
  int64_t entries_ = 0;
};

}  // namespace cortado
