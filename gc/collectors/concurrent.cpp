// A collector that marks and sweeps while the program runs. Its heap is mark-sweep's, so read that
// first, and then support/concurrent_marking.hpp, which shows the problem.
//
// It keeps a *snapshot at the beginning* (Yuasa, 1990): whatever is reachable when the cycle starts
// gets marked, whatever the program does meanwhile. The marker follows the paths of that snapshot,
// and the program can hide an object from it only by cutting one. So before a reference is
// overwritten, the barrier saves it for the marker:
//
//   snapshot   grey --> white
//
//   a store    grey     white <-- buffer
//
// That leaves three ways for the program to hold an object that the marker would miss:
//
//   the object is new                     it is born black
//   it came from a weak reference         reading one has a barrier too
//   it was only on a stack, or in a root  those are all visited in the first pause
//
// So a store to a local variable needs no barrier, and since nothing moves, neither does a load.
//
// A black object may now refer to a white one. The invariant is weaker: each white object that the
// program can reach is also at the end of a white path from a grey object or from a buffer. When
// there is no grey object and every buffer is empty, the white objects are garbage.
//
// The price is *floating garbage*. What dies during marking is freed only by the next cycle.
#include <algorithm>
#include <atomic>
#include <optional>

#include "gc/collectors/mark_sweep.hpp"
#include "gc/collectors/marker.hpp"
#include "gc/support/concurrent_marking.hpp"
#include "gc/support/pacer.hpp"

namespace cortado {
namespace {

class Concurrent final : public MarkSweep, public ConcurrentMarking {
 public:
  explicit Concurrent(HeapMemory& memory) : MarkSweep(memory), pacer_(memory) {}

  ConcurrentMarking* concurrent_marking() override { return this; }

  // ---- The barrier ----

  void before_store(BarrierBuffer& buffer, Object* overwritten,
                    [[maybe_unused]] Object* stored) override {
    // BEGIN PROJECT before_store
    // The stored object needs nothing: the program had it, so it is new or in the snapshot.
    if (overwritten != nullptr && is_white(overwritten)) buffer.push(overwritten);
    // END PROJECT
  }

  // This object may not be in the snapshot, but the program can now store it in a black one.
  void after_weak_read(BarrierBuffer& buffer, Object* object) override {
    // BEGIN PROJECT after_weak_read
    if (is_white(object)) buffer.push(object);
    // END PROJECT
  }

  // ---- Marking ----

  bool wants_cycle() override { return pacer_.wants_cycle(used_); }

  // The last sweep has cleared the bitmap, so this pause does not grow with the heap.
  void start_marking(Collection& collection) override {
    marker_.emplace(collection, marks_);
    marks_.is_shared = true;
    born_black_ = 0;
    work_done_ = 0;
    pacer_.start_marking(used_);
    collection.phase("Mark the roots' objects", [&] { collection.visit_roots(*marker_); });
  }

  // Full buffers come first. Once their objects are marked, the barrier stops saving them.
  size_t mark_step(Collection& collection, BarrierBuffers& buffers, size_t budget) override {
    size_t work = 0;
    const auto visit = [&](Object* object) {
      collection.visit_object(object, *marker_);
      work += sizeof(NarrowRef);
    };
    while (work < budget && buffers.take_full(visit)) {
    }
    if (work < budget) work += marker_->scan(budget - work);
    work_done_ += work;
    return work;
  }

  size_t marking_owed_for(size_t block_size) override {
    return pacer_.marking_owed(block_size, born_black_, work_done_);
  }

  // The marker has run out of grey objects, but each thread may still have some in its buffer. Only
  // while they are all stopped can both be seen to be empty at once.
  bool finish_marking(Collection& collection, BarrierBuffers& buffers, bool may_decline) override {
    // BEGIN PROJECT finish_marking
    collection.phase("Empty the barrier's buffers", [&] {
      buffers.take_all([&](Object* object) { collection.visit_object(object, *marker_); });
      // One entry may be the only way to a million objects, which would make this a long pause.
      work_done_ += marker_->scan(may_decline ? most_work_in_pause : SIZE_MAX);
    });
    if (marker_->has_grey()) return false;
    // END PROJECT
    collection.phase("Process references", [&] { collection.finish(*marker_); });
    turn_to_sweeping();
    return true;
  }

  // ---- Sweeping ----

  size_t sweep_step(size_t budget) override {
    if (const size_t swept = sweep(budget)) return swept;
    // Pages take time to give back, and the heap's lock is held. So a surplus goes bit by bit.
    const size_t capacity = space_.capacity();
    if (capacity > 2 * pacer_.goal()) resize(capacity - std::min(capacity / 2, most_shrinking));
    return 0;
  }

  // An unmarked object that the sweep has not come to is dead, and its Klass may be gone.
  void for_each_object(FunctionRef<void(Object*)> action) const override {
    for (std::byte* next = space_.bottom(); next < space_.top();) {
      if (next >= unswept_ && next < unswept_end_ && !marks_.is_marked(next)) {
        next = marks_.next_live(next, unswept_end_);
      } else {
        action(object_at(next));
        next += object_at(next)->size();
      }
    }
  }

  // ---- Allocation ----

  Block allocate(const AllocationRequest& request) override {
    AllocationRequest smaller = request;
    // A thread does its share of the cycle's work for each block. Small blocks make small shares.
    if (marker_ || unswept_ < unswept_end_) {
      smaller.wanted = std::min(request.wanted, request.least + tlab_size_in_cycle);
    }
    const Block block = find_room(smaller);
    if (block && marker_) {
      marks_.mark_all_words(object_at(block.start), block.size);
      born_black_ += block.size;
    }
    sweep(swept_per_byte * block.size);
    return block;
  }

  // For System.gc(), and for when a cycle has not made room.
  void collect(Collection& collection) override {
    MarkSweep::collect(collection);
    pacer_.set_goal(used_, used_);
  }

 private:
  static constexpr size_t most_work_in_pause = 64 * kilobyte;
  static constexpr size_t most_shrinking = 32 * megabyte;
  static constexpr size_t tlab_size_in_cycle = 32 * kilobyte;
  // The sweep reads only the bitmap, so it can stay far ahead of the program at little cost.
  static constexpr size_t swept_per_byte = 32;

  // The answer may be out of date at once, but only one way: an object never turns white again.
  bool is_white(const Object* object) const {
    const BootSpace& boot = memory_.boot();
    return address_of(object) < boot.limit() ? !boot.is_marked(object) : !marks_.is_marked(object);
  }

  // From here on new objects need no marks. They go into holes, which lie behind the sweep, or
  // above where it will end.
  void turn_to_sweeping() {
    start_sweep(marker_->live_bytes() + born_black_);
    pacer_.end_marking(born_black_, work_done_);
    pacer_.set_goal(marker_->live_bytes(), used_);
    marks_.is_shared = false;
    marker_.reset();
  }

  // To fail is to stop the world, so everything else is tried first, in order of cost.
  Block find_room(const AllocationRequest& request) {
    Block block = MarkSweep::allocate(request);
    if (!block && sweep(swept_per_byte * request.wanted) > 0) block = MarkSweep::allocate(request);
    if (!block && pacer_.allows_growth_to(used_ + request.least) &&
        space_.make_room(request.least)) {
      block = MarkSweep::allocate(request);
    }
    while (!block && sweep(megabyte) > 0) block = MarkSweep::allocate(request);
    return block;
  }

  Pacer pacer_;
  std::optional<Marker> marker_;       // only while a cycle marks
  size_t born_black_ = 0;              // the size of the blocks given out since marking began
  std::atomic<size_t> work_done_ = 0;  // in bytes scanned; threads that allocate read it
};

const RegisteredCollector<Concurrent> concurrent{
    {.name = "concurrent",
     .barrier = Barrier::Snapshot,
     .flags = "UseSnapshotBarrier InitiatingHeapOccupancyPercent ConcurrentStepSize "
              "UseTinyConcurrentSteps "
              "UseAllocationAssist ExplicitGCInvokesConcurrent ConcurrentGCALot"}};

}  // namespace
}  // namespace cortado
