#include "gc/heap/allocator.hpp"

#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

void report(const Tlab& tlab, size_t size, std::string_view decision) {
  CORTADO_POST(SlowAllocation, .thread = tlab.thread().name(), .request = size, .free = tlab.free(),
               .waste_limit = tlab.waste_limit(), .decision = decision);
}

Block block_in(const Space& space, std::byte* start, size_t size) {
  return {start, space.stale_bytes(start, size)};
}

}  // namespace

size_t Allocator::pretenure_size() {
  const size_t threshold = vm().flags.PretenureSizeThreshold;
  return threshold != 0 ? threshold : SIZE_MAX;
}

Block Allocator::allocate(Tlab& tlab, size_t size) {
  const MutexLock lock(generations_.mutex);
  if (is_booting_ && generations_.boot.make_room(size)) return in_boot_space(tlab, size);
  const bool wants_old = belongs_in_old(size);
  if (!wants_old && size <= generations_.eden.free()) return in_eden(tlab, size);
  if ((wants_old || may_overflow_to_old_) && size <= generations_.old.free()) {
    return in_old(tlab, size);
  }
  return {};
}

void Allocator::report_failure(const Tlab& tlab, size_t size) const {
  report(tlab, size,
         belongs_in_old(size) ? "collect, the old generation is full" : "collect, eden is full");
}

Block Allocator::allocate_anywhere(Tlab& tlab, size_t size) {
  const MutexLock lock(generations_.mutex);
  Space& eden = generations_.eden;
  if (!belongs_in_old(size) && size <= eden.free()) return in_eden(tlab, size);
  if (generations_.old.make_room(size)) return in_old(tlab, size);
  if (size <= eden.available()) generations_.resize_young(generations_.sizes.young.max);
  return size <= eden.free() ? directly_in_eden(tlab, size) : Block{};
}

Block Allocator::allocate_from_reserve(Tlab& tlab, size_t size) {
  const MutexLock lock(generations_.mutex);
  if (size > reserve_left_ || !generations_.boot.make_room(size)) return {};
  reserve_left_ -= size;
  return in_boot_space(tlab, size);
}

// Boot has no TLABs, so no thread is left holding a piece of this space when boot ends.
Block Allocator::in_boot_space(Tlab& tlab, size_t size) {
  tlab.count_direct(&TlabStatistics::boot_bytes, size);
  return block_in(generations_.boot, generations_.try_allocate_old(generations_.boot, size), size);
}

Block Allocator::in_eden(Tlab& tlab, size_t size) {
  if (!vm().flags.UseTLAB || size > Tlab::max_size) return directly_in_eden(tlab, size);
  if (!tlab.is_worth_keeping()) return in_new_tlab(tlab, size);
  const Block block = directly_in_eden(tlab, size);
  tlab.count_bypass();
  return block;
}

Block Allocator::in_new_tlab(Tlab& tlab, size_t size) {
  Space& eden = generations_.eden;
  report(tlab, size, "refill");
  if (!tlab.has_size()) tlab.choose_first_size(tlabs_.typical_eden_share(), eden.capacity());
  const size_t buffer_size = std::min(size + tlab.desired_size(), eden.free());
  std::byte* buffer = eden.try_allocate(buffer_size);
  tlab.refill(buffer, buffer_size, size);
  return block_in(eden, buffer, size);
}

Block Allocator::directly_in_eden(Tlab& tlab, size_t size) {
  report(tlab, size, "allocate in eden");
  tlab.count_direct(&TlabStatistics::eden_bytes, size);
  return block_in(generations_.eden, generations_.eden.try_allocate(size), size);
}

Block Allocator::in_old(Tlab& tlab, size_t size) {
  report(tlab, size, "allocate in the old generation");
  tlab.count_direct(&TlabStatistics::old_bytes, size);
  return block_in(generations_.old, generations_.try_allocate_old(generations_.old, size), size);
}

}  // namespace cortado
