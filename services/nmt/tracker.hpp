// The tracker: it moves records from the recorders to the snapshot, and has a life cycle.
//
//   Bootstrap --start--> Tracking --shut_down--> ShutDown
//       '---------------------shut_down------------^
//
// Bootstrap lasts from before the first static constructor until the flags are read. Nobody knows
// yet whether tracking is wanted, so everything is recorded.
//
// Records are merged by the first of these that comes about:
//
//   a safepoint               its clean-up syncs, and the worker merges while the program runs on
//   the queue grows long      the worker syncs and merges, with no safepoint
//   the queue is at its limit the recording thread does both itself, rather than drop a record
//   a report                  the thread that asks does both, so it sees all that came before
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string_view>

#include "services/nmt/call_sites.hpp"
#include "services/nmt/recorders.hpp"
#include "services/nmt/report/memory_report.hpp"
#include "services/nmt/snapshot.hpp"

namespace cortado::nmt {

enum class ShutdownReason : uint8_t {
  NotWanted,
  User,
  Exit,
  OutOfMemory,
  FailedStart,
  ErrorReport
};

struct TrackerStatistics : RecorderStatistics {
  size_t live_blocks = 0;
  size_t unmatched_frees = 0;
  size_t call_sites = 0;
};

// Any thread may call any function, in any state.
class Tracker {
 public:
  enum class State : uint8_t { Bootstrap, Tracking, ShutDown };

  // In recorders.
  static constexpr size_t long_queue = 16;
  static constexpr size_t queue_limit = 64;

  void start(Level level);
  // Only the first call counts. Except for User and NotWanted, it takes no lock.
  void shut_down(ShutdownReason reason);

  void record(Recorders::Slot& slot, const MemoryChange& change, const void* caller_stack);
  void sync_at_safepoint();
  // The body of the worker thread. Returns after shut_down.
  void run_worker();

  // After shut_down, the last figures.
  MemoryReport report(Level level);
  TrackerStatistics statistics();
  void merge_everything();
  // As of the latest merge, and without a lock: for the crash report.
  const Totals& latest_totals() const { return snapshot_.totals(); }
  // As a merge would leave them, under the rules of Recorders::peek: for the stepper.
  Totals present_totals() { return snapshot_.totals_after(recorders_.peek()); }

  bool can_merge() const { return can_merge_; }
  State state() const { return state_; }
  Level level() const { return level_; }
  // "summary", or "shut down by the user".
  std::string_view description() const;

  Recorders& recorders() { return recorders_; }
  // Null below the level Detail.
  const CallSites* call_sites() const { return call_sites_; }

 private:
  class MergeLock;

  void tend_queue();
  void wake_worker();
  size_t lock_and_merge();
  size_t merge();
  void catch_up();
  void end_recording(ShutdownReason reason);

  Recorders recorders_;
  std::atomic<State> state_ = State::Bootstrap;
  Level level_ = Level::Summary;
  std::atomic<ShutdownReason> reason_ = ShutdownReason::NotWanted;
  std::atomic<Parker*> worker_ = nullptr;
  std::atomic<bool> has_synced_ = false;
  std::unique_ptr<CallSites> owned_call_sites_;
  std::atomic<CallSites*> call_sites_ = nullptr;

  SpinLock merge_lock_;  // for the three below
  bool can_merge_ = true;
  Snapshot snapshot_;
  std::optional<MemoryReport> last_report_;
};

inline void Tracker::record(Recorders::Slot& slot, const MemoryChange& change,
                            const void* caller_stack) {
  if (state_ == State::ShutDown) return;
  const bool needs_site = change.action != MemoryAction::Free && caller_stack != nullptr;
  CallSites* sites = needs_site ? call_sites_.load() : nullptr;
  const SiteId site = sites == nullptr ? unknown_site : sites->number(sites->walk(caller_stack));
  switch (recorders_.record(slot, change, site)) {
    case Recorders::Outcome::Recorded: break;
    case Recorders::Outcome::TookRecorder: tend_queue(); break;
    case Recorders::Outcome::OutOfMemory: end_recording(ShutdownReason::OutOfMemory); break;
  }
}

}  // namespace cortado::nmt
