#include "services/nmt/tracker.hpp"

#include <new>

#include "vm/base/events.hpp"
#include "vm/base/format.hpp"

namespace cortado::nmt {
namespace {

// A merging thread allocates too. That is recorded like anything else, but must not start a merge.
thread_local bool is_merging = false;

}  // namespace

class Tracker::MergeLock {
 public:
  explicit MergeLock(Tracker& tracker) : lock_(tracker.merge_lock_) {
    lock_.lock();
    is_merging = true;
  }
  ~MergeLock() {
    is_merging = false;
    lock_.unlock();
  }
  MergeLock(const MergeLock&) = delete;
  MergeLock& operator=(const MergeLock&) = delete;

 private:
  SpinLock& lock_;
  MemoryTagScope tag_{MemoryTag::NMT};
};

void Tracker::start(Level level) {
  const MemoryTagScope tag(MemoryTag::NMT);
  level_ = level;
  if (level == Level::Detail) {
    owned_call_sites_ = std::make_unique_for_overwrite<CallSites>();
    call_sites_ = owned_call_sites_.get();
  }
  State expected = State::Bootstrap;
  state_.compare_exchange_strong(expected, State::Tracking);
}

// A recording thread comes here after it has queued a full recorder. The limit keeps the queue's
// own memory bounded when threads allocate faster than the worker merges.
void Tracker::tend_queue() {
  if (recorders_.queued() >= long_queue) wake_worker();
  if (recorders_.queued() < queue_limit || is_merging) return;
  const MergeLock lock(*this);
  if (recorders_.queued() < queue_limit) return;  // another thread has seen to it
  recorders_.sync();
  merge();
}

void Tracker::wake_worker() {
  if (Parker* worker = worker_) worker->unpark();
}

// Only the gathering happens in the pause. The merging, which takes longer, is left to the worker.
void Tracker::sync_at_safepoint() {
  if (state_ != State::Tracking) return;
  const SyncResult gathered = recorders_.sync();
  has_synced_ = true;
  wake_worker();
  CORTADO_POST(NativeMemorySync, .recorders = static_cast<int64_t>(gathered.recorders),
               .records = static_cast<int64_t>(gathered.records));
}

void Tracker::run_worker() {
  worker_ = &Parker::current();
  for (; state_ != State::ShutDown; Parker::current().park()) {
    const bool after_safepoint = has_synced_.exchange(false);
    if (!after_safepoint && recorders_.queued() < long_queue) continue;
    if (!after_safepoint) recorders_.sync();
    const int64_t start = clock::now();
    const size_t merged = lock_and_merge();
    CORTADO_POST(NativeMemoryMerge, .records = static_cast<int64_t>(merged),
                 .duration = clock::now() - start,
                 .cause = after_safepoint ? "of a safepoint" : "the queue was long");
  }
}

size_t Tracker::lock_and_merge() {
  const MergeLock lock(*this);
  return merge();
}

// With the merge lock held. Returns the number of records.
size_t Tracker::merge() {
  if (!can_merge_) return 0;
  size_t merged = 0;
  try {
    recorders_.drain([&](std::span<const Record> records) {
      snapshot_.merge(records);
      merged += records.size();
    });
    // Some records are lost now, so later figures would be wrong. It is better to stop.
  } catch (const std::bad_alloc&) {
    can_merge_ = false;
    end_recording(ShutdownReason::OutOfMemory);
  }
  return merged;
}

// With the merge lock held. The second round takes in what the first one allocated.
void Tracker::catch_up() {
  for (int round = 0; round < 2; round++) {
    recorders_.sync();
    merge();
  }
}

// After a shut-down there is only the last report to give.
MemoryReport Tracker::report(Level level) {
  const MergeLock lock(*this);
  catch_up();
  if (state_ != State::ShutDown) return MemoryReport::of(snapshot_, level);
  return last_report_.value_or(MemoryReport{.totals = snapshot_.totals()});
}

void Tracker::merge_everything() {
  const MergeLock lock(*this);
  catch_up();
}

TrackerStatistics Tracker::statistics() {
  const MergeLock lock(*this);
  catch_up();
  return {recorders_.statistics(), snapshot_.blocks().size(), snapshot_.unmatched_frees(),
          owned_call_sites_ ? owned_call_sites_->size() : 0};
}

void Tracker::shut_down(ShutdownReason reason) {
  // For the other reasons the process is about to end, or this thread may hold the merge lock.
  if (reason != ShutdownReason::User && reason != ShutdownReason::NotWanted) {
    return end_recording(reason);
  }
  const MergeLock lock(*this);
  if (reason == ShutdownReason::User && state_ != State::ShutDown) {
    catch_up();
    last_report_ = MemoryReport::of(snapshot_, level_);
  }
  end_recording(reason);
  can_merge_ = false;
  snapshot_.forget_blocks();
  recorders_.discard();
}

void Tracker::end_recording(ShutdownReason reason) {
  if (state_.exchange(State::ShutDown) == State::ShutDown) return;
  reason_ = reason;
  wake_worker();
  if (reason == ShutdownReason::OutOfMemory) {
    write_text(stderr, "cortado: warning: out of native memory; its tracking has shut down.\n");
  }
}

std::string_view Tracker::description() const {
  if (state_ == State::Bootstrap) return "bootstrap";
  if (state_ == State::Tracking) return level_ == Level::Detail ? "detail" : "summary";
  switch (reason_) {
    case ShutdownReason::NotWanted: break;
    case ShutdownReason::User: return "shut down by the user";
    case ShutdownReason::Exit: return "shut down at exit";
    case ShutdownReason::OutOfMemory: return "shut down for lack of native memory";
    case ShutdownReason::FailedStart: return "shut down after a failed start";
    case ShutdownReason::ErrorReport: return "shut down for an error report";
  }
  return "off";
}

}  // namespace cortado::nmt
