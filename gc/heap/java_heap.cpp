#include "gc/heap/java_heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "gc/heap/collection_policy.hpp"
#include "gc/heap/heap_reservation.hpp"
#include "gc/heap/thread_record.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"

namespace cortado {
namespace {

class JavaHeap final : public Heap {
 public:
  static inline JavaHeap* current = nullptr;

  JavaHeap(const CollectorType& type, ReservedHeap reserved)
      : parts_{type, std::move(reserved.memory), std::move(reserved.collector)},
        allocator_(parts_),
        pauses_(parts_),
        cycle_(parts_.collector->concurrent_marking() != nullptr
                   ? std::make_unique<MarkingCycle>(parts_, pauses_)
                   : nullptr),
        policy_(parts_, allocator_, pauses_, cycle_.get()) {
    make_filler_classes();
    barriers::kind = vm().flags.UseCardMarks ? type.barrier : Barrier::None;
    current = this;
  }

  ~JavaHeap() override { barriers::kind = Barrier::None; }

  // The fast path has failed. Each step here is slower than the one before it, and rarer.
  std::byte* allocate_slowly(JavaThread& thread, size_t size) override {
    ThreadRecord& record = ThreadRecord::of(thread);
    if (is_stress_due()) collect(GcCause::Stress);
    // The TLAB may have room that is only not zeroed yet. That needs no lock.
    if (std::byte* memory = record.tlab.try_allocate(size)) return memory;

    Block block = allocator_.allocate(record.tlab, size);
    if (!block && thread.is_raising_out_of_memory) {
      block = allocator_.allocate_from_reserve(record.tlab, size);
    }
    if (!block) block = allocate_in_full_heap(record, size);
    if (!block) return nullptr;

    // Zeroing a large array takes long, so it waits until no lock is held and the world runs.
    std::memset(block.start, 0, std::min(size, block.stale_bytes));
    if (cycle_ && !allocator_.is_booting()) cycle_->after_allocation(block.size);
    return block.start;
  }

  void note_slow_allocation(JavaThread& thread, Object* object) override {
    if (allocator_.is_booting()) return;
    ThreadRecord& record = ThreadRecord::of(thread);
    sampler_.look_at(object, record.tlab, record.sampling);
  }

  void collect(GcCause cause) override {
    if (cause == GcCause::SystemGc && vm().flags.DisableExplicitGC) return;
    if (cycle_ && !allocator_.is_booting()) {
      // Nobody waits for the dead classes, so they are not worth a long pause.
      if (cause == GcCause::MetadataThreshold) return cycle_->request(cause);
      if (cause == GcCause::SystemGc && vm().flags.ExplicitGCInvokesConcurrent) {
        return cycle_->run_whole_cycle(cause);
      }
    }
    // As on HotSpot, a collection that no allocation depends on yields to a critical region.
    if (parts_.type.collects && ThreadRecord::of(JavaThread::current()).critical_depth == 0) {
      CollectionGate::Permit permit(parts_.gate);
      const char* operation = cause == GcCause::Stress ? "GCALot" : "GenCollectFull";
      if (permit.try_close()) at_safepoint(operation, [&] { policy_.collect(cause); });
    }
    if (cause == GcCause::StartMark) sampler_.restart();
  }

  void end_boot() override {
    if (cycle_) cycle_->start_thread();
    allocator_.end_boot();
    CORTADO_POST(
        HeapReady, .initial_size = vm().flags.InitialHeapSize, .max_size = vm().flags.MaxHeapSize,
        .boot_used = parts_.memory->boot().used(),
        .collector = parts_.type.log_name.empty() ? parts_.type.name : parts_.type.log_name);
    CORTADO_POST(HeapLimits, .initial = vm().flags.InitialHeapSize, .max = vm().flags.MaxHeapSize);
  }

  void attach_thread(JavaThread& thread) override {
    const MemoryTagScope tag(MemoryTag::GC);
    const MutexLock lock(parts_.mutex);
    thread.heap_state = std::make_unique<ThreadRecord>(thread, parts_.barrier_buffers);
    ThreadRecord& record = ThreadRecord::of(thread);
    parts_.tlabs.add(record.tlab);
    if (cycle_) parts_.barrier_buffers.add(record.barrier_buffer);
  }

  void detach_thread(JavaThread& thread) override {
    ThreadRecord& record = ThreadRecord::of(thread);
    if (record.critical_depth > 0) parts_.gate.exit_critical();
    const MemoryTagScope tag(MemoryTag::GC);
    const MutexLock lock(parts_.mutex);
    parts_.tlabs.remove(record.tlab);
    if (cycle_) parts_.barrier_buffers.remove(record.barrier_buffer);
  }

  void enter_critical(JavaThread& thread) override {
    if (ThreadRecord::of(thread).critical_depth++ == 0) parts_.gate.enter_critical();
  }

  void exit_critical(JavaThread& thread) override {
    int& depth = ThreadRecord::of(thread).critical_depth;
    // Native code may release an array that it does not hold.
    if (depth > 0 && --depth == 0) parts_.gate.exit_critical();
  }

  uint64_t allocated_bytes(const JavaThread& thread) override {
    const MutexLock lock(parts_.mutex);
    return thread.heap_state ? tlab_of(thread).counters().allocated_bytes : 0;
  }

  uint64_t total_allocated_bytes() override {
    const MutexLock lock(parts_.mutex);
    return parts_.tlabs.total().allocated_bytes;
  }

  MemoryUsage usage() override {
    const MutexLock lock(parts_.mutex);
    return parts_.monitor.usage();
  }

  std::vector<MemoryPoolReport> pools() override {
    const MutexLock lock(parts_.mutex);
    return parts_.monitor.pools();
  }

  void reset_peak_usage(size_t pool_index) override {
    const MutexLock lock(parts_.mutex);
    parts_.monitor.reset_peak_usage(pool_index);
  }

  std::vector<CollectorReport> collectors() override {
    const MutexLock lock(parts_.mutex);
    return parts_.monitor.collectors();
  }

  HeapStatistics statistics() {
    const MutexLock lock(parts_.mutex);
    HeapStatistics statistics{.gc = parts_.monitor.statistics(), .threads = parts_.tlabs.rows()};
    statistics.gc.barrier_calls = parts_.barrier_buffers.barrier_calls();
    statistics.gc.barrier_entries = parts_.barrier_buffers.entries();
    for (const ThreadTlabStatistics& row : statistics.threads) statistics.tlab += row.counters;
    return statistics;
  }

  void for_each_object(FunctionRef<void(Object*)> action) override {
    parts_.tlabs.make_walkable();
    const auto unless_filler = [&](Object* object) {
      if (!is_filler(object)) action(object);
    };
    parts_.memory->boot().for_each_object(unless_filler);
    parts_.collector->for_each_object(unless_filler);
  }

  std::span<const std::byte> address_range() const override {
    const Reservation& range = parts_.memory->range();
    return {range.start(), range.size()};
  }

  size_t offset_of(const Object* object) const override {
    return address_of(object) - parts_.memory->range().start();
  }

  const HeapParts& parts() const { return parts_; }
  const Allocator& allocator() const { return allocator_; }
  void stop_thread() {
    if (cycle_) cycle_->stop_thread();
  }

 private:
  bool is_stress_due() {
    const int64_t interval = vm().flags.GCALotInterval;
    return interval != 0 && !allocator_.is_booting() && ++stress_allocations_ % interval == 0;
  }

  Block allocate_in_full_heap(ThreadRecord& record, size_t size) {
    Tlab& tlab = record.tlab;
    if (!parts_.type.collects) return allocate_without_collecting(tlab, size);
    // A thread in a critical region would wait for itself at the gate.
    if (record.critical_depth > 0) return allocator_.allocate_or_grow(tlab, size);
    CollectionGate::Permit permit(parts_.gate);
    // Whoever had the permit before may have made room.
    if (const Block block = allocator_.allocate(tlab, size)) return block;
    if (!permit.try_close()) {
      if (const Block block = allocator_.allocate_or_grow(tlab, size)) return block;
      permit.close();
    }
    allocator_.report_failure(tlab, size);
    Block block;
    at_safepoint("GenCollectForAllocation", [&] {
      block = policy_.collect_and_allocate(tlab, size);
      // Other safepoints may pass before this thread runs again. None can free the block, since the
      // thread has the permit, but one may walk over it. So it is filler until then.
      if (block) fill(block.start, size);
    });
    block.stale_bytes = std::max(block.stale_bytes, filler_header_size);
    return block;
  }

  // The program will have no memory with which to print its OutOfMemoryError, so the VM speaks.
  Block allocate_without_collecting(Tlab& tlab, size_t size) {
    const Block block = allocator_.allocate_or_grow(tlab, size);
    if (!block && !has_run_out_.exchange(true)) {
      print(stderr,
            "The Java heap has no room for {} more bytes, and the collector '{}' frees nothing.\n"
            "Raise -Xmx, or choose another collector.\n",
            size, parts_.type.name);
    }
    return block;
  }

  HeapParts parts_;
  Allocator allocator_;
  Pauses pauses_;
  const std::unique_ptr<MarkingCycle> cycle_;  // null unless the collector marks concurrently
  CollectionPolicy policy_;
  AllocationSampler sampler_;
  std::atomic<int64_t> stress_allocations_ = 0;
  std::atomic<bool> has_run_out_ = false;
};

}  // namespace

std::unique_ptr<Heap> make_heap() {
  const MemoryTagScope tag(MemoryTag::GC);
  const CollectorType& type = CollectorType::named(vm().flags.Collector);
  return std::make_unique<JavaHeap>(type, reserve_heap(type));
}

void stop_collector_thread() { JavaHeap::current->stop_thread(); }

HeapStatistics heap_statistics() { return JavaHeap::current->statistics(); }

const CollectorType& heap_collector_type() { return JavaHeap::current->parts().type; }

const Collector& heap_collector() { return *JavaHeap::current->parts().collector; }

const HeapMemory& heap_memory() { return *JavaHeap::current->parts().memory; }

bool heap_has_generations() {
  return JavaHeap::current->parts().collector->young_generation() != nullptr;
}

std::string_view name_of_allocation_space() {
  return JavaHeap::current->allocator().name_of_space(/*is_old=*/false);
}

std::vector<SpaceReport> heap_spaces() {
  return all_spaces(heap_collector(), *JavaHeap::current->parts().memory);
}

const Tlab& tlab_of(const JavaThread& thread) { return ThreadRecord::of(thread).tlab; }

const BarrierBuffer& barrier_buffer_of(const JavaThread& thread) {
  return ThreadRecord::of(thread).barrier_buffer;
}

}  // namespace cortado
