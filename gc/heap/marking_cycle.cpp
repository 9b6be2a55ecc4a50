#include "gc/heap/marking_cycle.hpp"

#include "gc/heap/java_heap.hpp"
#include "gc/heap/thread_record.hpp"
#include "gc/heap/urgent_lock.hpp"
#include "gc/support/collector_call.hpp"
#include "vm/base/check.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/seeded.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado {
namespace {

// A program that stores fast could keep the marker from ever finishing.
constexpr int most_declined_pauses = 4;

// A step holds up any safepoint, so it must be short. A seeded run's is a few objects, so that the
// program can come between any two of them.
size_t step_size(const Flags& flags, size_t usual_size) {
  if (flags.ConcurrentStepSize != 0) return flags.ConcurrentStepSize;
  return flags.UseTinyConcurrentSteps ? usual_size / 256 : usual_size;
}

void take_time_for_step(size_t bytes) {
  constexpr size_t bytes_per_nano = 4;
  take_time_for_work(static_cast<int64_t>(1 + bytes / bytes_per_nano));
}

// Between two steps, the marker is a thread like any other at a poll.
void poll_after_step(size_t bytes) {
  take_time_for_step(bytes);
  JavaThread& thread = JavaThread::current();
  if (host_traits().runs_one_thread_at_a_time && thread.ticks_left <= 0) end_of_turn();
  thread.allow_safepoint();
}

// Leaves the lock that the marker has just released to the threads that are waiting for it.
void give_way(const std::atomic<int>& waiters, int64_t nanos) {
  if (waiters == 0) return;
  const BlockedScope blocked;
  Parker::current().park(clock::deadline_in(nanos));
}

}  // namespace

MarkingCycle::MarkingCycle(HeapParts& heap, Pauses& pauses)
    : heap_(heap),
      pauses_(pauses),
      collector_(*heap.collector->concurrent_marking()),
      mark_step_size_(step_size(vm().flags, 32 * kilobyte)),
      sweep_step_size_(step_size(vm().flags, 512 * kilobyte)),
      vm_thread_buffer_(heap.barrier_buffers) {
  heap.barrier_buffers.add(vm_thread_buffer_);
  current_ = this;
  barriers::store_handler = before_store;
  barriers::weak_read_handler = after_weak_read;
}

MarkingCycle::~MarkingCycle() { current_ = nullptr; }

void MarkingCycle::start_thread() {
  const auto prepare = [&](JavaThread& thread) { thread.name_without_object = marker_thread_name; };
  has_thread_ = JavaThread::start(
      megabyte, prepare, [] {},
      [this] {
        os_thread::set_current_name(marker_thread_name);
        const MemoryTagScope tag(MemoryTag::GC);
        while (const std::optional<GcCause> cause = await_request()) run_cycle(*cause);
        JavaThread::current().detach();
        const MutexLock lock(mutex_);
        has_thread_ = false;
        changed_.notify_all();
      });
  if (!has_thread_) {
    throw StartupError{
        "There is no room for the collector's thread. Raise the limit on threads "
        "(ulimit -u), or choose another collector."};
  }
}

void MarkingCycle::stop_thread() {
  const BlockedScope blocked;
  const MutexLock lock(mutex_);
  is_stopping_ = true;
  changed_.notify_all();
  while (has_thread_) changed_.wait(mutex_);
}

void MarkingCycle::request(GcCause cause) {
  const MutexLock lock(mutex_);
  if (requested_) return;
  requested_ = cause;
  changed_.notify_all();
}

void MarkingCycle::run_whole_cycle(GcCause cause) {
  const BlockedScope blocked;
  const MutexLock lock(mutex_);
  requested_ = cause;
  changed_.notify_all();
  for (const int64_t wanted = cycles_started_ + 1; cycles_ended_ < wanted;) changed_.wait(mutex_);
}

// Empty when the thread is to end.
std::optional<GcCause> MarkingCycle::await_request() {
  const BlockedScope blocked;
  const MutexLock lock(mutex_);
  while (!requested_ && !is_stopping_) changed_.wait(mutex_);
  return is_stopping_ ? std::nullopt : requested_;
}

// The phase is read again after every poll, since the cycle may have been cut short there.
void MarkingCycle::run_cycle(GcCause cause) {
  {
    // A thread that has the permit may hold a block with no object in it yet. No root leads there,
    // so a cycle that began now would free it.
    const CollectionGate::Permit permit(heap_.gate);
    at_safepoint("GCMarkStart", [&] { start_marking(cause); });
  }
  for (int declined = 0; phase_ == Phase::Marking; declined++) {
    run_phase("Concurrent Mark", [&] {
      while (const size_t bytes = mark(mark_step_size_)) {
        poll_after_step(bytes);
        give_way(waiting_helpers_, nanos_per_milli / 50);
      }
    });
    if (phase_ != Phase::Marking) return;
    at_safepoint("GCMarkEnd", [&] { finish_marking(declined < most_declined_pauses); });
  }
  if (phase_ != Phase::Sweeping) return;
  run_phase("Concurrent Sweep", [&] {
    while (const size_t bytes = sweep(sweep_step_size_)) {
      poll_after_step(bytes);
      // Threads that allocate sweep too, and that costs them less than to fight for the lock.
      give_way(heap_.waiting_allocators, nanos_per_milli);
    }
  });
  if (phase_ == Phase::Sweeping) end_cycle();
}

void MarkingCycle::run_phase(std::string_view name, FunctionRef<void()> body) {
  const int64_t gc_id = collection_->id;
  CORTADO_POST(ConcurrentPhaseStart, .gc_id = gc_id, .phase = name);
  const int64_t start = clock::now();
  body();
  const int64_t duration = clock::now() - start;
  CORTADO_POST(ConcurrentPhaseEnd, .gc_id = gc_id, .phase = name, .duration = duration);
  const MutexLock lock(heap_.mutex);
  heap_.monitor.totals.concurrent_time += duration;
}

void MarkingCycle::start_marking(GcCause cause) {
  {
    const MutexLock lock(mutex_);
    requested_.reset();
    cycles_started_++;
  }
  collection_ =
      std::make_unique<Collection>(pauses_.new_collection({CollectionKind::MarkStart, cause}));
  pauses_.run(*collection_, CollectionKind::MarkStart, [&] {
    collector_.start_marking(*collection_);
    barriers::is_marking = true;
    phase_ = Phase::Marking;
  });
}

size_t MarkingCycle::mark(size_t budget) {
  if (phase_ != Phase::Marking) return 0;
  const MutexLock lock(marking_mutex_);
  const CollectorCall call("mark_step");
  return collector_.mark_step(*collection_, heap_.barrier_buffers, budget);
}

void MarkingCycle::finish_marking(bool may_decline) {
  if (phase_ != Phase::Marking) return;
  pauses_.run(*collection_, CollectionKind::MarkEnd, [&] {
    // The barrier is off meanwhile, or the collection's own stores would fill the buffers again.
    barriers::is_marking = false;
    const bool is_done =
        collector_.finish_marking(*collection_, heap_.barrier_buffers, may_decline);
    check(is_done ? collection_->is_finished : may_decline,
          "the collector left finish_marking without calling Collection::finish");
    barriers::is_marking = !is_done;
    if (is_done) phase_ = Phase::Sweeping;
  });
}

size_t MarkingCycle::sweep(size_t budget) {
  if (phase_ != Phase::Sweeping) return 0;
  const MutexLock lock(heap_.mutex);
  const size_t used_before = heap_.monitor.used();
  const CollectorCall call("sweep_step");
  const size_t bytes = collector_.sweep_step(budget);
  heap_.monitor.totals.freed_bytes += used_before - heap_.monitor.used();
  return bytes;
}

void MarkingCycle::end_cycle() {
  {
    const MutexLock lock(heap_.mutex);
    HeapObserver::tell(&HeapObserver::after_sweeping, *collection_);
    heap_.monitor.end_cycle(*collection_);
    phase_ = Phase::Idle;
  }
  collection_.reset();
  const MutexLock lock(mutex_);
  cycles_ended_++;
  changed_.notify_all();
}

bool MarkingCycle::cut_short(GcCause cause) {
  if (phase_ == Phase::Idle) return false;
  CORTADO_POST(CycleCutShort, .gc_id = collection_->id, .cause = name_of(cause));
  heap_.monitor.totals.cycles_cut_short++;
  finish_marking(/*may_decline=*/false);
  for (const CollectorCall call("sweep_step"); sweep(gigabyte) > 0;) {
  }
  end_cycle();
  return true;
}

// A thread that allocates faster than the marker marks would fill the heap before the cycle ends,
// and then stop for all of the rest. It pays in small steps instead.
void MarkingCycle::after_allocation(size_t block_size) {
  const MemoryTagScope tag(MemoryTag::GC);
  size_t owed = 0;
  {
    const UrgentLock lock(heap_.mutex, heap_.waiting_allocators);
    if (phase_ == Phase::Idle && (vm().flags.ConcurrentGCALot || collector_.wants_cycle())) {
      request(vm().flags.ConcurrentGCALot ? GcCause::Stress : GcCause::Occupancy);
    }
    if (phase_ == Phase::Marking) owed = collector_.marking_owed_for(block_size);
  }
  // In a seeded run a thread could otherwise fill any heap before the marker has had one turn.
  take_time_for_step(block_size / 4);
  if (owed > 0 && vm().flags.UseAllocationAssist) help_to_mark(owed);
}

void MarkingCycle::help_to_mark(size_t owed) {
  size_t work = 0;
  size_t marked = 0;
  {
    const UrgentLock lock(marking_mutex_, waiting_helpers_);
    const size_t marked_before = collection_->marked_bytes;
    const CollectorCall call("mark_step");
    work = collector_.mark_step(*collection_, heap_.barrier_buffers, owed);
    marked = collection_->marked_bytes - marked_before;
  }
  if (work == 0) return;
  take_time_for_step(work);
  CORTADO_POST(AllocationAssist, .gc_id = collection_->id, .thread = JavaThread::current().name(),
               .owed = owed, .marked = work);
  const MutexLock lock(heap_.mutex);
  heap_.monitor.totals.assist_bytes += marked;
}

BarrierBuffer& MarkingCycle::enter_barrier() {
  const JavaThread* thread = JavaThread::current_or_null();
  BarrierBuffer& buffer =
      thread != nullptr ? ThreadRecord::of(*thread).barrier_buffer : current_->vm_thread_buffer_;
  buffer.barrier_calls++;
  return buffer;
}

void MarkingCycle::before_store(const NarrowRef* field, const Object* value) {
  const MemoryTagScope tag(MemoryTag::GC);
  HeapObserver::tell(&HeapObserver::before_store, field, value);
  if (!vm().flags.UseSnapshotBarrier) return;
  const CollectorCall call("before_store");
  current_->collector_.before_store(enter_barrier(), load_reference(field),
                                    const_cast<Object*>(value));
}

void MarkingCycle::after_weak_read(const Object* object) {
  const MemoryTagScope tag(MemoryTag::GC);
  HeapObserver::tell(&HeapObserver::after_weak_read, object);
  if (!vm().flags.UseSnapshotBarrier) return;
  const CollectorCall call("after_weak_read");
  current_->collector_.after_weak_read(enter_barrier(), const_cast<Object*>(object));
}

}  // namespace cortado
