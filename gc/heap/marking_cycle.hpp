// The thread that leads a concurrent collector through its cycles, and the barrier's way in.
// support/concurrent_marking.hpp has the collector's part.
//
//             a pause                a pause
//   Idle  ------------->  Marking  ----------->  Sweeping  ---->  Idle
//           "Mark Start"  barrier on  "Mark End"
//
// The thread is a JavaThread in the VM, as the compiler's is, and lets a safepoint pass between any
// two steps. So a seeded run schedules it like the others, and whoever stops the world finds the
// collector between two steps, and may take the rest of them itself.
#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "gc/heap/pauses.hpp"
#include "gc/support/concurrent_marking.hpp"

namespace cortado {

class MarkingCycle {
 public:
  MarkingCycle(HeapParts& heap, Pauses& pauses);
  ~MarkingCycle();

  // The callers of these five are JavaThreads in the VM.

  void start_thread();
  // Waits for the cycle that is under way, if there is one.
  void stop_thread();
  void request(GcCause cause);
  // Waits until a cycle that began after this call has ended.
  void run_whole_cycle(GcCause cause);
  // The thread has been given a block. It may ask for a cycle, or help to mark. It does not poll.
  void after_allocation(size_t block_size);

  // At a safepoint: runs the cycle that is under way to its end. Returns false if there is none.
  bool cut_short(GcCause cause);

 private:
  enum class Phase : uint8_t { Idle, Marking, Sweeping };

  std::optional<GcCause> await_request();
  void run_cycle(GcCause cause);
  void run_phase(std::string_view name, FunctionRef<void()> body);
  void start_marking(GcCause cause);
  size_t mark(size_t budget);
  void help_to_mark(size_t owed);
  void finish_marking(bool may_decline);
  size_t sweep(size_t budget);
  void end_cycle();

  static BarrierBuffer& enter_barrier();
  static void before_store(const NarrowRef* field, const Object* value);
  static void after_weak_read(const Object* object);

  static inline MarkingCycle* current_ = nullptr;

  HeapParts& heap_;
  Pauses& pauses_;
  ConcurrentMarking& collector_;
  const size_t mark_step_size_;
  const size_t sweep_step_size_;
  BarrierBuffer vm_thread_buffer_;

  // It leaves Idle and Marking only at a safepoint, and Sweeping only under the heap's lock.
  std::atomic<Phase> phase_ = Phase::Idle;
  std::unique_ptr<Collection> collection_;
  Mutex marking_mutex_;  // one thread marks at a time
  std::atomic<int> waiting_helpers_ = 0;

  Mutex mutex_;  // guards the rest
  Condition changed_;
  std::optional<GcCause> requested_;
  int64_t cycles_started_ = 0;
  int64_t cycles_ended_ = 0;
  bool has_thread_ = false;
  bool is_stopping_ = false;
};

}  // namespace cortado
