// Who may start a collection, and when.
//
// One thread at a time. When eden fills, every allocating thread fails at once. The first takes the
// permit and collects; the others wait for it, try again, and find room.
//
// Not while native code holds the address of an array (GetPrimitiveArrayCritical). The thread with
// the permit closes the gate, so that no critical region can begin, and waits for those that have:
//
//   zip thread   --[ critical ]------ waits at the gate ------[ critical ]--
//   allocator    -------| close, wait |== collection ==| open |------------
//
// A critical region is meant to be short, but one may be waiting for the very thread that wants to
// collect. So that thread can give up after a while and grow the heap instead.
//
// Callers are JavaThreads in the VM. They wait as blocked threads, so objects may move meanwhile.
// HotSpot has the Heap_lock for the first job and the GCLocker for the second.
#pragma once

#include <cstdint>

#include "vm/base/sync/mutex.hpp"
#include "vm/runtime/threads/suspension.hpp"

namespace cortado {

class CollectionGate {
 public:
  // While it lives, no other thread collects. Not for a thread in a critical region.
  class Permit {
   public:
    explicit Permit(CollectionGate& gate);
    ~Permit();
    Permit(const Permit&) = delete;
    Permit& operator=(const Permit&) = delete;

    // Each waits until no thread is in a critical region, and keeps it so while the permit lasts.
    bool try_close();
    void close();

   private:
    NoSuspensionScope no_suspension_;
    CollectionGate& gate_;
  };

  // For a thread's outermost region only.
  void enter_critical();
  void exit_critical();

 private:
  bool close(int64_t deadline);
  // Runs `attempt` under the mutex until it succeeds or the deadline passes.
  template <typename Attempt>
  bool await(Attempt attempt, int64_t deadline = clock::forever);

  Mutex mutex_;
  Condition changed_;
  bool is_permit_taken_ = false;
  bool is_closed_ = false;
  int64_t critical_threads_ = 0;
  bool is_overdue_ = false;  // someone has already given up on the present regions
};

}  // namespace cortado
