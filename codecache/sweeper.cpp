// A traversal: the scan of the stacks, and what becomes of each nmethod when the sweeper meets it.
#include "codecache/sweeper.hpp"

#include <algorithm>

#include "codecache/broker/compilation_policy.hpp"
#include "codecache/code_cache.hpp"
#include "codecache/frames/compiled_frames.hpp"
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
    const BlockedScope blocked;
    const MutexLock lock(cache_.mutex());
    if (is_busy_) became_free_.wait(cache_.mutex());
  }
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

// Asking for a scan is a step of its own, which gives a collection the chance to come first.
void Sweeper::advance() {
  switch (phase_) {
    case Phase::Idle: phase_ = Phase::AwaitingScan; break;
    case Phase::AwaitingScan:
      vm().vm_thread->execute("MarkActiveNMethods", [&] { scan_stacks_if_wanted(); });
      break;
    case Phase::Sweeping: sweep_fraction(); break;
  }
}

void Sweeper::scan_stacks_if_wanted() {
  if (phase_ != Phase::AwaitingScan) return;
  const MutexLock lock(cache_.mutex());
  const int64_t traversal = ++cache_.traversal;
  int64_t on_stacks = 0;
  int64_t threads = 0;
  vm().threads->for_each([&](const JavaThread& thread) {
    threads++;
    for_each_nmethod_on_stack(thread, [&](Nmethod& code) {
      check(code.state() < Zombie, "a zombie has a frame on a stack");
      if (is_on_stack(code)) return;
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

void Sweeper::sweep_fraction() {
  const int64_t start_time = clock::now();
  const int64_t parts =
      std::clamp<int64_t>(current_.nmethods_at_scan, 1, vm().flags.NmethodSweepFraction);
  const int64_t part = ++current_.parts_done;
  // The last part also takes whatever was installed ahead of the cursor since the scan.
  const int64_t goal = part == parts ? INT64_MAX : current_.nmethods_at_scan * part / parts;
  const int64_t swept_before = current_.counts.swept_count;
  while (current_.counts.swept_count < goal && sweep_next()) {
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

// Returns false at the end of the cache.
bool Sweeper::sweep_next() {
  const MutexLock lock(cache_.mutex());
  Nmethod* code = cache_.first_from(current_.cursor);
  if (code == nullptr) return false;
  current_.cursor = cache_.heap().offset_of(code->code_start()) + code->size();
  current_.counts.swept_count++;
  current_.counts.cleaned_count += cache_.clean_inline_caches(*code);
  sweep(*code);
  return true;
}

// A traversal meets an nmethod once, and moves it on by one state at most.
void Sweeper::sweep(Nmethod& code) {
  switch (code.state()) {
    case InUse: return sweep_in_use(code);
    case Disconnected: return sweep_disconnected(code);
    case NotEntrant: return sweep_not_entrant(code);
    case Zombie:
      current_.counts.marked_count++;
      return cache_.change_state(code, MarkedForReclamation, "every inline cache has forgotten it");
    case MarkedForReclamation:
      current_.counts.flushed_count++;
      return flush(code, "no thread can reach it any more");
    case New:
    case Flushed: fatal("the sweeper met an nmethod that is not in the cache");
  }
}

void Sweeper::sweep_in_use(Nmethod& code) {
  const int64_t age = cache_.traversal - code.last_wanted_in;
  if (age > current_.tolerated_age) {
    const int64_t start_time = clock::now();
    disconnect(code, format("it has shown no sign of use for {} traversals", age));
    return count_disconnect_time(clock::now() - start_time);
  }
  const char* reason = "it is not old enough for how full the cache is";
  if (is_on_stack(code)) reason = "a thread is running it";
  CORTADO_POST(NmethodKept, .sweep_id = cache_.traversal, .compile_id = code.compile_id(),
               .age = age, .reason = reason, .method = compiled_name(code.method()));
}

void Sweeper::sweep_disconnected(Nmethod& code) {
  if (is_on_stack(code)) {
    cache_.change_state(code, InUse, "a thread is running it");
  } else if (cache_.traversal - code.state_changed_in >= grace_traversals) {
    evict(code, "nobody called it while it was disconnected");
  } else {
    explain_survival(cache_.traversal, code, "it may yet be called");
  }
}

void Sweeper::sweep_not_entrant(Nmethod& code) {
  if (code.state_changed_in == cache_.traversal) {
    explain_survival(cache_.traversal, code,
                     "a frame may have begun since the stacks were scanned");
  } else if (is_on_stack(code)) {
    explain_survival(cache_.traversal, code,
                     format("it has a frame on the stack of \"{}\"", code.held_by));
  } else {
    current_.counts.zombified_count++;
    cache_.change_state(code, Zombie, "it is on no stack");
  }
}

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
  if (is_compiler_stopped_) reconsider_full_cache();
}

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

void Sweeper::evict(Nmethod& code, std::string_view reason) {
  CompilationPolicy::note_evicted(code.method(), code.osr_bci());
  cache_.change_state(code, NotEntrant, reason);
}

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
