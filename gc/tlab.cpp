#include "gc/tlab.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "gc/support/filler.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// The fast path knows nothing of these two flags. It is kept from the objects that they concern by
// never having that many zeroed bytes before it.
size_t zeroing_step(const Flags& flags) {
  constexpr size_t usual_step = 4 * kilobyte;
  if (flags.GCALotInterval != 0) return 0;
  if (flags.PretenureSizeThreshold == 0) return usual_step;
  return std::min(usual_step, align_down(flags.PretenureSizeThreshold - 1, object_alignment));
}

// A thread that allocates this share of eden should need `target_refills` buffers for it. Larger
// ones would waste more when a collection retires them, and smaller ones take the lock more often.
size_t size_for_share(double eden_share, size_t eden_capacity) {
  const auto share = static_cast<size_t>(eden_share * static_cast<double>(eden_capacity));
  const size_t smallest = std::min(vm().flags.MinTLABSize, eden_capacity / 8);
  return std::clamp(share / Tlab::target_refills, smallest, Tlab::max_size);
}

}  // namespace

double TlabPeriod::waste_percent() const {
  if (taken == 0) return 0;
  return 100 * static_cast<double>(refill_waste + gc_waste) / static_cast<double>(taken);
}

Tlab::Tlab(JavaThread& thread) : thread_(thread), zeroing_step_(zeroing_step(vm().flags)) {}

// Moves `end` past the object and one step further, so that the fast path works again for a while.
std::byte* Tlab::try_allocate(size_t size) {
  const size_t pretenure_size = vm().flags.PretenureSizeThreshold;
  if (size > free() || (pretenure_size != 0 && size >= pretenure_size)) return nullptr;
  TlabPointers& pointers = thread_.tlab;
  std::byte* end = pointers.top + std::min(size + zeroing_step_, free());
  std::memset(pointers.end, 0, end - pointers.end);
  pointers.end = end;
  return pointers.try_allocate(size);
}

void Tlab::refill(std::byte* buffer, size_t size, size_t first_object_size) {
  const size_t waste = retire();
  counters_.refill_waste += waste;
  counters_.refills++;
  period_.refill_waste += waste;
  period_.refills++;
  period_.taken += size;

  // Nothing in the new buffer is zeroed yet, so `end` starts at `top`.
  start_ = buffer;
  limit_ = buffer + size;
  thread_.tlab = {buffer + first_object_size, buffer + first_object_size};
  set_desired_size(desired_size_);  // takes back what bypasses have added to the waste limit
  report("", "fill");
}

// The used part moves from the pointers into the counters, so the thread's total does not change.
// Returns the bytes wasted.
size_t Tlab::retire() {
  const size_t waste = free();
  make_walkable();
  counters_ = counters();
  start_ = limit_ = nullptr;
  thread_.tlab = {};
  return waste;
}

void Tlab::make_walkable() {
  fill(thread_.tlab.top, free());
  thread_.tlab.end = thread_.tlab.top;  // the filler's header is not zero
}

void Tlab::interrupt_after(size_t bytes) {
  TlabPointers& pointers = thread_.tlab;
  pointers.end = pointers.top + std::min<size_t>(bytes, pointers.end - pointers.top);
}

void Tlab::count_bypass() { waste_limit_ += vm().flags.TLABWasteIncrement * object_alignment; }

void Tlab::count_direct(event::Bytes TlabStatistics::*place, size_t size) {
  counters_.*place += size;
  counters_.allocated_bytes += size;
  if (place == &TlabStatistics::boot_bytes) return;
  counters_.slow_allocations++;
  period_.slow_allocations++;
}

TlabPeriod Tlab::retire_for_collection(int64_t gc_id, size_t eden_used) {
  period_.gc_waste = retire();
  counters_.gc_waste += period_.gc_waste;
  // A thread that took no buffer has told us nothing new about its share.
  if (period_.refills > 0) {
    const auto used = static_cast<double>(period_.taken - period_.gc_waste);
    eden_share_ = blend(eden_share_, used / static_cast<double>(eden_used));
    if (is_enabled(EventId::TlabReport)) report(format("GC({}) ", gc_id), "gc");
  }
  return std::exchange(period_, {});
}

size_t Tlab::first_size(double eden_share, size_t eden_capacity) {
  const size_t asked = vm().flags.TLABSize;
  return align_up(asked != 0 ? asked : size_for_share(eden_share, eden_capacity), object_alignment);
}

void Tlab::set_first_size(double eden_share, size_t size) {
  eden_share_ = eden_share;
  set_desired_size(size);
}

void Tlab::resize(int64_t gc_id, size_t eden_capacity) {
  if (!has_size() || !vm().flags.ResizeTLAB) return;
  const size_t size_before = desired_size_;
  set_desired_size(size_for_share(eden_share_, eden_capacity));
  CORTADO_POST(TlabResized, .gc_id = gc_id, .thread = thread_.name(), .thread_id = thread_id(),
               .target_refills = target_refills, .eden_share = eden_share_,
               .size_before = size_before, .size = desired_size_);
}

void Tlab::set_desired_size(size_t size) {
  desired_size_ = align_up(size, object_alignment);
  waste_limit_ = align_down(desired_size_ / vm().flags.TLABRefillWasteFraction, object_alignment);
}

// The owner may be moving `top` at this moment. It cannot change `start_`, which needs the lock.
TlabStatistics Tlab::counters() const {
  const size_t live = std::atomic_ref(thread_.tlab.top).load(std::memory_order_relaxed) - start_;
  TlabStatistics counters = counters_;
  counters.tlab_bytes += live;
  counters.allocated_bytes += live;
  return counters;
}

ThreadTlabStatistics Tlab::row() const {
  return {
      .name = thread_.name(), .id = thread_id(), .counters = counters(), .os_id = thread_.os_id};
}

int64_t Tlab::thread_id() const {
  static const JdkField<int64_t> id{"java/lang/Thread", "tid"};
  return thread_.thread_object == nullptr ? 0 : id.get(thread_.thread_object);
}

void Tlab::report(std::string_view prefix, std::string_view occasion) const {
  CORTADO_POST(TlabReport, .prefix = prefix, .occasion = occasion, .thread = thread_.name(),
               .thread_id = thread_id(), .desired_size = desired_size_,
               .slow_allocations = period_.slow_allocations, .waste_limit = waste_limit_,
               .eden_share = eden_share_, .taken = period_.taken, .refills = period_.refills,
               .waste_percent = period_.waste_percent(), .gc_waste = period_.gc_waste,
               .refill_waste = period_.refill_waste);
}

}  // namespace cortado
