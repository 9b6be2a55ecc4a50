// What threads are doing, as of one safepoint, so that the pictures agree with one another. Thread
// dumps, Thread.getStackTrace and ThreadMXBean are all made from these.
//
// The caller is in the VM. Threads are named by Thread.getId. The counts of threads are in
// threads.hpp.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vm/runtime/engine.hpp"
#include "vm/runtime/roots/cohort.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {

// A reference that, unlike a Handle, can be made at a safepoint and passed to another thread.
class KeptObject {
 public:
  KeptObject() = default;
  explicit KeptObject(Object* object);

  Object* get() const { return root_ ? *root_ : nullptr; }
  explicit operator bool() const { return root_ != nullptr; }

 private:
  struct Release {
    void operator()(Object** root) const;
  };
  std::unique_ptr<Object*, Release> root_;
};

struct SnapshotRequest {
  size_t max_depth = std::numeric_limits<size_t>::max();  // 0 takes no frames
  bool with_monitors = false;
  bool with_synchronizers = false;  // this searches the whole heap
};

struct LockedMonitor {
  KeptObject object;
  int depth;  // an index into `frames`, or -1 if JNI or the VM locked it
};

struct EliminatedMonitor {
  std::string class_name;
  int depth;
};

struct ThreadSnapshot {
  KeptObject thread;
  int64_t id = 0;
  int os_id = 0;
  int64_t start_time = 0;  // on clock::now
  ThreadStatus status = ThreadStatus::New;
  bool is_in_native = false;
  bool is_suspended = false;
  StatusTally blocked;  // the times include a wait that is still going on
  StatusTally waited;
  std::vector<JavaFrame> frames;  // newest first
  PinnedClasses classes;          // of those frames, which the thread may leave

  KeptObject blocker;        // the monitor it is queued for or waits on, or its park blocker
  KeptObject blocker_owner;  // the Thread that holds that monitor or AbstractOwnableSynchronizer

  // Newest first, once for each time it was locked. One that it gave up in `wait` is set apart.
  std::vector<LockedMonitor> monitors;
  std::vector<LockedMonitor> released_monitors;
  std::vector<EliminatedMonitor> eliminated_monitors;  // of objects that were never allocated
  std::vector<KeptObject> synchronizers;
};

// In the order in which the threads started.
std::vector<ThreadSnapshot> snapshot_all_threads(const SnapshotRequest& request);
// One result for each id; nothing for a thread that is not alive.
std::vector<std::optional<ThreadSnapshot>> snapshot_threads(std::span<const int64_t> ids,
                                                            const SnapshotRequest& request);

// In each cycle a thread waits for a lock that the next one holds. `all` is from
// snapshot_all_threads, with any request.
using DeadlockCycle = std::vector<const ThreadSnapshot*>;
std::vector<DeadlockCycle> find_deadlocks(std::span<const ThreadSnapshot> all,
                                          bool with_synchronizers);

// Starts every thread's blocked and waited times again from 0.
void reset_contention_times();

// The rest need no safepoint.

// A Thread[] of the live threads.
Array* all_thread_objects();
// Runs `action` if it is a live platform thread, under the rules of ThreadList::for_each. 0 is the
// caller.
void with_thread_of_id(int64_t id, FunctionRef<void(JavaThread&)> action);
// In nanoseconds, or -1 if it is no live platform thread.
int64_t thread_cpu_time(int64_t id, bool user_mode_only);

}  // namespace cortado
