#include "gc/heap/java_heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "gc/observe/allocation_sampler.hpp"
#include "gc/heap/collection_gate.hpp"
#include "gc/collector.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

struct ThreadRecord : ThreadHeapState {
  ThreadRecord(JavaThread& thread, const Filler& filler) : tlab(thread, filler) {}

  Tlab tlab;
  SamplingState sampling;
  int critical_depth = 0;
};

ThreadRecord& record_of(const JavaThread& thread) {
  return static_cast<ThreadRecord&>(*thread.heap_state);
}

class GenerationalHeap final : public Heap {
 public:
  explicit GenerationalHeap(std::unique_ptr<Generations> generations)
      : generations_(std::move(generations)),
        allocator_(*generations_, tlabs_),
        monitor_(*generations_),
        collector_(*generations_, tlabs_, allocator_, monitor_) {}

  std::byte* allocate_slowly(JavaThread& thread, size_t size) override {
    ThreadRecord& record = record_of(thread);
    if (is_stress_due()) collect_if_possible("GCALot", [&] { collector_.collect_for_stress(); });
    if (!allocator_.is_pretenured(size)) {
      if (std::byte* memory = record.tlab.try_allocate(size)) return memory;
    }
    Block block = allocator_.allocate(record.tlab, size);
    if (!block && thread.is_raising_out_of_memory)
      block = allocator_.allocate_from_reserve(record.tlab, size);
    if (!block) block = allocate_in_full_heap(record, size);
    if (block) std::memset(block.start, 0, block.stale_bytes);
    return block.start;
  }

  void note_slow_allocation(JavaThread& thread, Object* object) override {
    if (allocator_.is_booting()) return;
    ThreadRecord& record = record_of(thread);
    sampler_.look_at(object, record.tlab, record.sampling);
  }

  void collect(std::string_view cause) override {
    if (cause == "System.gc()" && vm().flags.DisableExplicitGC) return;
    collect_if_possible("GenCollectFull", [&] { collector_.collect_on_request(cause); });
    if (cause == start_mark_cause) sampler_.restart();
  }

  void end_boot() override {
    allocator_.end_boot();
    CORTADO_POST(HeapReady, .initial_size = vm().flags.InitialHeapSize,
                 .max_size = vm().flags.MaxHeapSize, .boot_used = generations_->boot.used());
  }

  void attach_thread(JavaThread& thread) override {
    const MemoryTagScope tag(MemoryTag::GC);
    const MutexLock lock(generations_->mutex);
    thread.heap_state = std::make_unique<ThreadRecord>(thread, filler_);
    tlabs_.add(record_of(thread).tlab);
  }

  void detach_thread(JavaThread& thread) override {
    if (record_of(thread).critical_depth > 0) gate_.exit_critical();
    const MemoryTagScope tag(MemoryTag::GC);
    const MutexLock lock(generations_->mutex);
    tlabs_.remove(record_of(thread).tlab);
  }

  void enter_critical(JavaThread& thread) override {
    if (record_of(thread).critical_depth++ == 0) gate_.enter_critical();
  }

  void exit_critical(JavaThread& thread) override {
    int& depth = record_of(thread).critical_depth;
    // Native code may release an array that it does not hold.
    if (depth > 0 && --depth == 0) gate_.exit_critical();
  }

  uint64_t allocated_bytes(const JavaThread& thread) override {
    const MutexLock lock(generations_->mutex);
    return thread.heap_state ? record_of(thread).tlab.counters().allocated_bytes : 0;
  }

  uint64_t total_allocated_bytes() override {
    const MutexLock lock(generations_->mutex);
    return tlabs_.total().allocated_bytes;
  }

  MemoryUsage usage() override {
    const MutexLock lock(generations_->mutex);
    return monitor_.usage();
  }

  std::vector<MemoryPoolReport> pools() override {
    const MutexLock lock(generations_->mutex);
    return monitor_.pools();
  }

  void reset_peak_usage(size_t pool_index) override {
    const MutexLock lock(generations_->mutex);
    monitor_.reset_peak_usage(pool_index);
  }

  std::vector<CollectorReport> collectors() override { return monitor_.collectors(); }

  Generations& generations() { return *generations_; }

  HeapStatistics statistics() {
    const MutexLock lock(generations_->mutex);
    HeapStatistics statistics{.gc = monitor_.statistics(), .threads = tlabs_.rows()};
    for (const ThreadTlabStatistics& row : statistics.threads) statistics.tlab += row.counters;
    return statistics;
  }

  void for_each_object(FunctionRef<void(Object*)> action) override {
    tlabs_.make_walkable();
    for (const Space* space : generations_->spaces()) {
      space->for_each_object([&](Object* object) {
        if (!filler_.is_filler(object)) action(object);
      });
    }
  }

  std::span<const std::byte> address_range() const override {
    const Reservation& range = generations_->memory->range;
    return {range.start(), range.size()};
  }

  size_t offset_of(const Object* object) const override {
    return address_of(object) - generations_->memory->range.start();
  }

 private:
  bool is_stress_due() {
    const int64_t interval = vm().flags.GCALotInterval;
    return interval != 0 && !allocator_.is_booting() && ++stress_allocations_ % interval == 0;
  }

  static void at_safepoint(std::string_view operation, FunctionRef<void()> collect) {
    // A heap that is half collected is of no use, so std::bad_alloc must end the process.
    vm().vm_thread->execute(operation, [&]() noexcept {
      const MemoryTagScope tag(MemoryTag::GC);
      collect();
    });
  }

  // As on HotSpot, a collection that nothing depends on yields to a critical region.
  void collect_if_possible(std::string_view operation, FunctionRef<void()> collect) {
    if (record_of(JavaThread::current()).critical_depth > 0) return;
    CollectionGate::Turn turn(gate_);
    if (turn.try_close()) at_safepoint(operation, collect);
  }

  Block allocate_in_full_heap(ThreadRecord& record, size_t size) {
    Tlab& tlab = record.tlab;
    if (record.critical_depth > 0) return allocator_.allocate_anywhere(tlab, size);
    CollectionGate::Turn turn(gate_);
    // Whoever had the turn before may have made room.
    if (const Block block = allocator_.allocate(tlab, size)) return block;
    if (!turn.try_close()) {
      if (const Block block = allocator_.allocate_anywhere(tlab, size)) return block;
      turn.close();
    }
    return collect_and_allocate(tlab, size);
  }

  // Other safepoints may pass before this thread runs again. None can move the block, since the
  // thread has the turn, but one may walk over it. So the block is filler until then.
  Block collect_and_allocate(Tlab& tlab, size_t size) {
    allocator_.report_failure(tlab, size);
    Block block;
    at_safepoint("GenCollectForAllocation", [&] {
      block = collector_.collect_and_allocate(tlab, size);
      if (block) filler_.fill(block.start, size);
    });
    block.stale_bytes = std::max(block.stale_bytes, std::min(size, Filler::header_size));
    return block;
  }

  const std::unique_ptr<Generations> generations_;
  const Filler filler_;
  TlabList tlabs_;
  Allocator allocator_;
  HeapMonitor monitor_;
  Collector collector_;
  CollectionGate gate_;
  AllocationSampler sampler_;
  std::atomic<int64_t> stress_allocations_ = 0;
};

// References reach the first 32 GB, and the heap shares those with the boot space and with all that
// lies below 2 GB.
Flags within_reach(Flags flags) {
  constexpr size_t largest_heap = 30 * gigabyte - 256 * megabyte;
  flags.MaxHeapSize = std::min(flags.MaxHeapSize, largest_heap);
  flags.InitialHeapSize = std::min(flags.InitialHeapSize, largest_heap);
  return flags;
}

// A maximum that the user did not ask for is halved until there is address space for it. Under
// `ulimit -v` as much again must remain, besides what the class library and the code cache map.
std::unique_ptr<Generations> reserve_generations(const Flags& flags) {
  constexpr size_t largest_default = 24 * gigabyte;
  constexpr size_t smallest_default = 8 * megabyte;
  size_t default_max = std::min(machine::physical_memory() / 4, largest_default);
  constexpr size_t other_mappings = 384 * megabyte;
  const size_t room = machine::free_address_space();
  while (default_max >= 2 * smallest_default && 2 * default_max + other_mappings > room)
    default_max /= 2;
  for (;; default_max /= 2) {
    const HeapSizes sizes =
        HeapSizes::from_flags(within_reach(flags), align_up(default_max, space_alignment));
    if (auto generations = Generations::reserve(sizes)) return generations;
    const size_t max = sizes.young.max + sizes.old.max;
    if (flags.MaxHeapSize != 0 || default_max < smallest_default) {
      constexpr size_t least_room_to_run = 192 * megabyte;
      const bool can_smaller_heap_help = room > least_room_to_run;
      throw StartupError{format("Could not reserve enough space for a {} KB object heap. {}{}",
                                max / kilobyte, machine::explain_address_space(),
                                can_smaller_heap_help ? " Or lower -Xmx, -Xms and -Xmn." : "")};
    }
  }
}

}  // namespace

std::unique_ptr<Heap> make_heap() {
  const MemoryTagScope tag(MemoryTag::GC);
  std::unique_ptr<Generations> generations = reserve_generations(vm().flags);
  generations->sizes.write_to(vm().flags);
  return std::make_unique<GenerationalHeap>(std::move(generations));
}

Generations& heap_generations() { return static_cast<GenerationalHeap&>(*vm().heap).generations(); }

const Tlab& tlab_of(const JavaThread& thread) { return record_of(thread).tlab; }

HeapStatistics heap_statistics() { return static_cast<GenerationalHeap&>(*vm().heap).statistics(); }

}  // namespace cortado
