#include "gc/heap/collection_policy.hpp"

#include "gc/support/young_generation.hpp"
#include "vm/base/flags.hpp"

namespace cortado {
namespace {

// A collection is futile (useless) if it leaves less than 1/100 of the heap to allocate from.
constexpr size_t futile_fraction = 100;
constexpr int max_futile_collections = 16;

}  // namespace

Block CollectionPolicy::collect_and_allocate(Tlab& tlab, size_t size) {
  constexpr GcCause cause = GcCause::AllocationFailure;
  if (try_young_collection(cause, size)) return allocator_.allocate_or_grow(tlab, size);
  if (cycle_ != nullptr && cycle_->cut_short(cause)) {
    if (const Block block = allocator_.allocate(tlab, size)) return block;
  }
  // Java promises that every soft reference is cleared before an OutOfMemoryError is thrown.
  for (const bool clears_soft_references : {false, true}) {
    run_full_collection(
        {.cause = cause, .size = size, .clears_soft_references = clears_soft_references});
    if (is_thrashing()) continue;
    if (const Block block = allocator_.allocate_or_grow(tlab, size)) return block;
  }
  CORTADO_POST(HeapExhausted, .request = size, .available = heap_.monitor.available(),
               .reason = is_thrashing() ? "collections free almost nothing" : "the heap is full");
  futile_collections_ = 0;  // the program may catch the error and let go of something
  return {};
}

void CollectionPolicy::collect(GcCause cause) {
  if (cause == GcCause::Stress && try_young_collection(cause, 0)) return;
  if (cycle_ != nullptr) cycle_->cut_short(cause);
  run_full_collection(
      {.cause = cause, .clears_soft_references = cause == GcCause::MetadataLastResort});
  // What follows a program's start mark must not depend on what it allocated before.
  if (cause == GcCause::StartMark) heap_.tlabs.forget_sizes();
}

bool CollectionPolicy::try_young_collection(GcCause cause, size_t size) {
  YoungGeneration* young = heap_.collector->young_generation();
  // Emptying eden does not help an object that would not go there.
  if (young == nullptr || young->belongs_in_old(size) || !young->is_worth_collecting(cause)) {
    return false;
  }
  Collection collection = pauses_.new_collection({CollectionKind::Young, cause, size});
  YoungResult result{};
  pauses_.run(collection, CollectionKind::Young, [&] {
    result = young->collect_young(collection);
    pauses_.is_heap_walkable = result != YoungResult::Failed;
  });
  if (result != YoungResult::Failed) futile_collections_ = 0;
  return result == YoungResult::Enough;
}

void CollectionPolicy::run_full_collection(const Collection::Request& request) {
  Collection collection = pauses_.new_collection(request);
  pauses_.run(collection, CollectionKind::Full, [&] {
    heap_.collector->collect(collection);
    pauses_.is_heap_walkable = true;
  });
  const bool has_made_room =
      heap_.monitor.available() >= vm().flags.MaxHeapSize / futile_fraction ||
      heap_.collector->spaces().front().used == 0;
  if (has_made_room) {
    futile_collections_ = 0;
  } else if (request.size != 0) {
    futile_collections_++;
  }
}

// In a heap that is almost full, each collection makes room for a few objects and the next one
// follows at once. The program would barely advance for hours, so OutOfMemoryError is better.
bool CollectionPolicy::is_thrashing() const {
  return vm().flags.UseGCOverheadLimit && futile_collections_ > max_futile_collections;
}

}  // namespace cortado
