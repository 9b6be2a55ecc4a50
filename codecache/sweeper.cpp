// A traversal: the scan of the stacks, and what becomes of each nmethod when the sweeper meets it.
//
// The sweeper has no thread of its own. A thread that finds a step due takes that step, and
// `is_busy_` tells the others to go on with their own work.
#include "codecache/sweeper.hpp"

#include <algorithm>

#include "codecache/code_cache.hpp"
#include "codecache/compilation_policy.hpp"
#include "codecache/compiled_frames.hpp"
#include "vm/base/check.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

using enum NmethodState;

// For -XX:+PrintMethodFlushing and the other listeners.
void explain_survival(int64_t traversal, const Nmethod& code, std::string_view reason) {
  CORTADO_POST(NmethodSurvived, .sweep_id = traversal, .compile_id = code.compile_id(),
               .state = name_of(code.state()), .reason = reason,
               .method = compiled_name(code.method()));
}

}  // namespace

void Sweeper::step() {
  if (work_ < work_per_step() || is_busy_.exchange(true)) return;
  advance();
  work_ = 0;
  stop_being_busy();
}

void Sweeper::traverse() {
  while (is_busy_.exchange(true)) {
    // The busy thread may need a safepoint, which must not wait for us.
    const BlockedScope blocked;
    const MutexLock lock(cache_.mutex());
    if (is_busy_) became_free_.wait(cache_.mutex());
  }
  // A traversal that is under way does not count: its scan is older than our caller's request.
  while (phase_ == Phase::Sweeping) advance();
  do {
    advance();
  } while (phase_ != Phase::Idle);
  work_ = 0;
  stop_being_busy();
}

void Sweeper::stop_being_busy() {
  const MutexLock lock(cache_.mutex());
  is_busy_ = false;
  became_free_.notify_all();
}

// One step: ask for a scan, scan, or sweep one part. Asking is a step of its own, so that another
// safepoint has the chance to come first and do the scan. The caller has set `is_busy_`.
void Sweeper::advance() {
  switch (phase_) {
    case Phase::Idle: phase_ = Phase::AwaitingScan; break;
    case Phase::AwaitingScan:
      vm().vm_thread->execute("MarkActiveNMethods", [&] { scan_stacks_if_wanted(); });
      break;
    case Phase::Sweeping: sweep_fraction(); break;
  }
}

// Begins a traversal. The world is stopped, since a running thread's stack cannot be walked.
// An nmethod is marked with the traversal's number, so old marks never have to be cleared.
void Sweeper::scan_stacks_if_wanted() {
  if (phase_ != Phase::AwaitingScan) return;
  const MutexLock lock(cache_.mutex());
  const int64_t traversal = ++cache_.traversal;
  int64_t on_stacks = 0;
  int64_t threads = 0;
  vm().threads->for_each([&](const JavaThread& thread) {
    threads++;
    for_each_nmethod_on_stack(thread, [&](Nmethod& code) {
      check(code.may_have_frames(), "a zombie has a frame on a stack");
      if (is_on_stack(code)) return;  // this scan has met another of its frames
      code.last_on_stack_in = code.last_wanted_in = traversal;
      if (!code.is_entrant()) code.held_by = thread.name();
      on_stacks++;
    });
  });
  current_ = {.nmethods_at_scan = cache_.size(), .tolerated_age = tolerated_age()};
  phase_ = Phase::Sweeping;
  CORTADO_POST(SweepStackScan, .sweep_id = traversal, .on_stacks = on_stacks,
               .nmethods = cache_.size(), .threads = threads);
}

// Sweeps the next part of the cache, while the program runs.
void Sweeper::sweep_fraction() {
  const int64_t start_time = clock::now();
  const int64_t parts =
      std::clamp<int64_t>(current_.nmethods_at_scan, 1, vm().flags.NmethodSweepFraction);
  const int64_t part = ++current_.parts_done;
  // The last part also takes whatever was installed ahead of the cursor since the scan.
  const int64_t goal = part == parts ? INT64_MAX : current_.nmethods_at_scan * part / parts;
  const int64_t swept_before = current_.counts.swept_count;
  while (current_.counts.swept_count < goal && sweep_next()) {
    // We hold neither the lock nor an nmethod here, so a collection may run, and even free code.
    JavaThread::current().allow_safepoint();
  }

  const int64_t duration = clock::now() - start_time;
  const MutexLock lock(cache_.mutex());
  current_.counts.duration += duration;
  statistics_.fractions++;
  statistics_.total_sweep_time += duration;
  statistics_.peak_fraction_time = std::max(statistics_.peak_fraction_time, duration);
  CORTADO_POST(SweepFraction, .sweep_id = cache_.traversal, .part = part, .parts = parts,
               .swept_count = current_.counts.swept_count - swept_before, .duration = duration);
  if (part == parts) end_traversal();
}

// Returns false at the end of the cache. The cursor is an offset and not a pointer to an nmethod,
// because code may be installed and freed between two calls.
bool Sweeper::sweep_next() {
  const MutexLock lock(cache_.mutex());
  Nmethod* code = cache_.first_from(current_.cursor);
  if (code == nullptr) return false;
  current_.cursor = cache_.heap().offset_of(code->code_start()) + code->size();
  current_.counts.swept_count++;
  // First as a caller, whose inline caches must let go of code that is out of use. Then as code
  // that may itself be dying.
  current_.counts.cleaned_count += cache_.clean_inline_caches(*code);
  sweep(*code);
  return true;
}

// The state machine. A traversal meets an nmethod once, and moves it on by one state at most. So
// between any two of these steps lie a safepoint and a visit to every other nmethod.
// The caller holds the cache's lock.
void Sweeper::sweep(Nmethod& code) {
  const int64_t traversal = cache_.traversal;
  switch (code.state()) {
    case InUse:
      // The age is only a hint: a short method may be called often, and yet be on no stack at any
      // scan. That is why old code is disconnected, and not thrown away.
      if (const int64_t age = traversal - code.last_wanted_in; age > current_.tolerated_age) {
        const int64_t start_time = clock::now();
        disconnect(code, format("it has shown no sign of use for {} traversals", age));
        count_disconnect_time(clock::now() - start_time);
      } else {
        CORTADO_POST(NmethodKept, .sweep_id = traversal, .compile_id = code.compile_id(),
                     .age = age,
                     .reason = is_on_stack(code) ? "a thread is running it"
                                                 : "it is not old enough for how full the cache is",
                     .method = compiled_name(code.method()));
      }
      break;

    case Disconnected:
      // A call would have reconnected it already (CodeCache::reconnect). But a frame that stays in
      // a long loop makes no new call, and only the scan can see that.
      if (is_on_stack(code)) {
        cache_.change_state(code, InUse, "a thread is running it");
      } else if (traversal - code.state_changed_in >= grace_traversals) {
        evict(code, "nobody called it while it was disconnected");
      } else {
        explain_survival(traversal, code, "it may yet be called");
      }
      break;

    case NotEntrant:
      // "On no stack" stays true only if the entry was closed before the scan. Otherwise a thread
      // may have entered in between, and we would free the code that it is running.
      if (code.state_changed_in == traversal) {
        explain_survival(traversal, code, "a frame may have begun since the stacks were scanned");
      } else if (is_on_stack(code)) {
        explain_survival(traversal, code,
                         format("it has a frame on the stack of \"{}\"", code.held_by));
      } else {
        current_.counts.zombified_count++;
        cache_.change_state(code, Zombie, "it is on no stack");
      }
      break;

    case Zombie:
      // When it became a zombie, callers at higher addresses had not been cleaned yet. Now they
      // have. None can have been bound to it again, since only code in use is bound.
      current_.counts.marked_count++;
      cache_.change_state(code, MarkedForReclamation, "every inline cache has forgotten it");
      break;

    case MarkedForReclamation:
      // A thread that read an inline cache just before it was cleaned has made its call by now, and
      // bounced off the patched entry: it could not stop for a scan before that. One scan since the
      // cleaning would be enough. We keep JDK 7's states, and so have waited for two.
      current_.counts.flushed_count++;
      flush(code, "no thread can reach it any more");
      break;

    case New:
    case Flushed: fatal("the sweeper met an nmethod that is not in the cache");
  }
}

// The caller holds the cache's lock.
void Sweeper::end_traversal() {
  event::SweepCodeCache& counts = current_.counts;
  counts.sweep_id = cache_.traversal;
  counts.used = cache_.heap().used();
  counts.capacity = cache_.heap().capacity();
  if (is_enabled(EventId::SweepCodeCache)) post(counts);
  statistics_.traversals++;
  statistics_.inline_caches_cleaned += counts.cleaned_count;
  statistics_.peak_sweep_time = std::max(statistics_.peak_sweep_time, counts.duration);
  phase_ = Phase::Idle;
  // This traversal may have made the room that the compiler is waiting for.
  if (is_compiler_stopped_) reconsider_full_cache();
}

// As of the latest scan. The stacks have changed since.
bool Sweeper::is_on_stack(const Nmethod& code) const {
  return code.last_on_stack_in == cache_.traversal;
}

void Sweeper::disconnect(Nmethod& code, std::string_view reason) {
  statistics_.disconnects++;
  cache_.change_state(code, Disconnected, reason);
}

void Sweeper::count_disconnect_time(int64_t duration) {
  statistics_.total_disconnect_time += duration;
  statistics_.peak_disconnect_time = std::max(statistics_.peak_disconnect_time, duration);
}

// Gives up code that is still valid. The policy then asks for more calls before it compiles the
// method again; otherwise a small cache would compile and evict the same methods for ever.
void Sweeper::evict(Nmethod& code, std::string_view reason) {
  CompilationPolicy::note_evicted(code.method(), code.osr_bci());
  cache_.change_state(code, NotEntrant, reason);
}

// Destroys `code`.
void Sweeper::flush(Nmethod& code, std::string_view reason) {
  statistics_.methods_reclaimed++;
  statistics_.bytes_reclaimed += code.size();
  cache_.change_state(code, Flushed, reason);
}

SweeperStatistics Sweeper::statistics() {
  const MutexLock lock(cache_.mutex());
  SweeperStatistics now = statistics_;
  now.reconnects = cache_.reconnects();
  return now;
}

void Sweeper::count_recompile() {
  const MutexLock lock(cache_.mutex());
  statistics_.recompiles++;
}

}  // namespace cortado
