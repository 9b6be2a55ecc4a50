#include "gc/heap/allocator.hpp"

#include "gc/heap/urgent_lock.hpp"
#include "gc/support/collector_call.hpp"
#include "gc/support/young_generation.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

void report(const Tlab& tlab, size_t size, std::string_view decision, std::string_view space = "") {
  CORTADO_POST(SlowAllocation, .thread = tlab.thread().name(), .request = size, .free = tlab.free(),
               .waste_limit = tlab.waste_limit(),
               .decision = fmt::format(fmt::runtime(decision), space));
}

}  // namespace

Block Allocator::allocate(Tlab& tlab, size_t size) {
  const UrgentLock lock(heap_.mutex, heap_.waiting_allocators);
  if (is_booting_) {
    if (const Block block = from_boot_space(tlab, size)) return block;
  }
  return from_collector(tlab, size, /*may_grow=*/false);
}

Block Allocator::allocate_or_grow(Tlab& tlab, size_t size) {
  const MutexLock lock(heap_.mutex);
  return from_collector(tlab, size, /*may_grow=*/true);
}

// The caller holds the heap's lock.
Block Allocator::from_collector(Tlab& tlab, size_t size, bool may_grow) {
  // A new TLAB would waste what is free in the old one. If that is much, this object goes alone.
  const bool suits_tlab = vm().flags.UseTLAB && size <= Tlab::max_size;
  const bool wants_new_tlab = suits_tlab && !tlab.is_worth_keeping();

  // A thread's first TLAB is sized by a guess: that it allocates as much as the others do.
  const bool is_first = wants_new_tlab && !tlab.has_size();
  const double share = heap_.tlabs.typical_eden_share();
  const size_t capacity = is_first ? heap_.collector->spaces().front().capacity : 0;
  const size_t tlab_size = is_first ? Tlab::first_size(share, capacity) : tlab.desired_size();

  const AllocationRequest request{size, wants_new_tlab ? size + tlab_size : size, may_grow};
  const CollectorCall call("allocate");
  HeapObserver::tell(&HeapObserver::allocating, request);
  const Block block = heap_.collector->allocate(request);
  HeapObserver::tell(&HeapObserver::allocated, request, block);
  if (!block) return {};

  if (wants_new_tlab && block.use == Block::Use::Any) {
    report(tlab, size, "refill");
    if (is_first) tlab.set_first_size(share, tlab_size);
    tlab.refill(block.start, block.size, size);
    return block;
  }
  // No TLAB's pointers will show these bytes, so they are counted here.
  const bool is_old = block.use == Block::Use::OneOldObject;
  report(tlab, size, "allocate in {}", name_of_space(is_old));
  tlab.count_direct(is_old ? &TlabStatistics::old_bytes : &TlabStatistics::eden_bytes, size);
  if (suits_tlab && block.use == Block::Use::Any) tlab.count_bypass();
  return block;
}

// Boot has no TLABs, so no thread is left holding a piece of this space when boot ends.
Block Allocator::from_boot_space(Tlab& tlab, size_t size) {
  const Block block = heap_.memory->boot().allocate({size, size, /*may_grow=*/true});
  if (block) tlab.count_direct(&TlabStatistics::boot_bytes, size);
  return block;
}

Block Allocator::allocate_from_reserve(Tlab& tlab, size_t size) {
  const MutexLock lock(heap_.mutex);
  if (size > reserve_left_) return {};
  reserve_left_ -= size;
  return from_boot_space(tlab, size);
}

void Allocator::report_failure(const Tlab& tlab, size_t size) const {
  const YoungGeneration* young = heap_.collector->young_generation();
  const bool is_old = young != nullptr && young->belongs_in_old(size);
  report(tlab, size, "collect, {} is full", name_of_space(is_old));
  CORTADO_POST(CollectionNeeded, .request = size);
}

std::string_view Allocator::name_of_space(bool is_old) const {
  if (heap_.collector->young_generation() == nullptr) return "the heap";
  return is_old ? "the old generation" : first_space_name_;
}

}  // namespace cortado
