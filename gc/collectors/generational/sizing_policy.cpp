#include "gc/collectors/generational/sizing_policy.hpp"

#include <algorithm>
#include <utility>

#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// Eden's size over a young collection's work.
constexpr size_t very_costly_ratio = 8;
constexpr size_t costly_ratio = 32;
constexpr size_t cheap_ratio = 512;
constexpr int cheap_collections_before_shrinking = 8;

// Up to this size a generation grows freely. Beyond it, it keeps in proportion to the live data.
constexpr size_t modest_size = 80 * megabyte;
// The young generation outgrows that size only while a collection's work stays below this.
constexpr size_t most_work = 48 * megabyte;

// Roots and cards are counted as the bytes that could be copied in the same time.
size_t work_of(const YoungOutcome& outcome) {
  constexpr size_t root_cost = 32;
  constexpr size_t card_cost = cards::size / 2;
  return outcome.survived + outcome.promoted + outcome.roots * root_cost +
         outcome.dirty_cards * card_cost;
}

}  // namespace

bool SizingPolicy::expects_promotion_to_fit() const {
  return generations_.old.available() >= std::min(expected_promotion_, generations_.young_used());
}

bool SizingPolicy::is_building(const YoungOutcome& outcome) const {
  return vm().flags.GrowYoungInLeaps && generations_.old.used() < 2 * modest_size &&
         2 * (outcome.survived + outcome.promoted) > generations_.eden.capacity();
}

bool SizingPolicy::is_full_collection_long() const {
  return generations_.old.used() >= 2 * modest_size;
}

// A generation that overflows grows, and would do so before every full collection, up to -Xmx. A
// seeded run allows that, and keeps to the one rule that the labs teach: overflow, then collect.
bool SizingPolicy::is_old_about_to_overflow(const YoungOutcome& outcome) const {
  return vm().flags.CollectOldEarly && has_old_shrunk_ && is_full_collection_long() &&
         generations_.old.free() < outcome.promoted;
}

bool SizingPolicy::expects_much_promotion() const {
  return is_full_collection_long() && expected_promotion_ >= 8 * megabyte;
}

void SizingPolicy::after_young_collection(const YoungOutcome& outcome) {
  expected_promotion_ = std::max(outcome.promoted, (expected_promotion_ + outcome.promoted) / 2);
  old_used_ = generations_.old.used();
  const size_t work = work_of(outcome);
  const size_t eden = generations_.eden.capacity();
  const size_t size = generations_.young_size();
  const bool has_leapt = std::exchange(has_leapt_, false);
  cheap_collections_ = work * cheap_ratio < eden ? cheap_collections_ + 1 : 0;
  // If the same share of eden survives next time, a generation of this size gives `most_work`.
  young_limit_ = std::max(modest_size, size * (most_work / kilobyte) / (work / kilobyte + 1));
  if (size > young_limit_) {
    resize_young(young_limit_, "the pause was long", work);
  } else if (is_building(outcome) && size < modest_size) {
    has_leapt_ = true;
    resize_young(modest_size, "most of eden survived", work);
  } else if (work * costly_ratio > eden) {
    const size_t wanted = size * (work * very_costly_ratio > eden ? 4 : 2);
    resize_young(std::max(size, std::min(wanted, young_ceiling())), "much survived", work);
  } else if (has_leapt && work * costly_ratio < eden / 4) {
    resize_young(size / 4, "little survived", work);
  } else if (cheap_collections_ == cheap_collections_before_shrinking) {
    cheap_collections_ = 0;
    resize_young(size / 2, "little survived", work);
  }
}

void SizingPolicy::after_full_collection(size_t request) {
  // Unless the estimate fades, one bad young collection could rule out all later ones.
  expected_promotion_ /= 2;
  has_old_shrunk_ = generations_.old.used() < old_used_;
  resize_old(request);
  const size_t size = generations_.young_size();
  const size_t available = generations_.old.available();
  if (available < size) {
    resize_young(generations_.sizes.young.max, "the old generation has little left", available);
  } else if (request > generations_.eden.capacity() && 4 * request <= young_ceiling()) {
    resize_young(4 * request, "an object was too large for eden", request);
  } else if (size > young_ceiling()) {
    resize_young(young_ceiling(), "less is alive", generations_.old.used());
  }
}

void SizingPolicy::resize_old(size_t request) {
  Space& old = generations_.old;
  const size_t before = old.capacity();
  const size_t live = old.used() + (request <= old.available() ? request : 0);
  // A young generation that is kept small promotes more. The old one gets the room that it gave up.
  const size_t young_share = capacity_for(live) / vm().flags.NewRatio;
  const size_t given_up = young_share - std::min(young_share, young_limit_);
  const size_t wanted = std::max(capacity_for(live) + given_up, generations_.sizes.old.initial);
  // Pages that are given back must be faulted in again, so a small surplus is kept.
  if (wanted > before || wanted < before / 2) old.resize(wanted);
  if (old.capacity() == before) return;
  CORTADO_POST(GenerationResized, .generation = "Tenured", .capacity_before = before,
               .capacity = old.capacity(), .reason = "of what is alive", .measure = live);
}

void SizingPolicy::resize_young(size_t wanted, std::string_view reason, size_t measure) {
  const SizeRange& range = generations_.sizes.young;
  const size_t before = generations_.young_size();
  const size_t size = std::clamp(align_down(wanted, HeapSizes::granule), range.initial, range.max);
  if (size == before) return;
  generations_.resize_young(size);
  CORTADO_POST(GenerationResized, .generation = "DefNew", .capacity_before = before,
               .capacity = size, .reason = reason, .measure = measure);
}

size_t SizingPolicy::young_ceiling() const {
  return std::clamp(generations_.old.capacity() / vm().flags.NewRatio, modest_size, young_limit_);
}

}  // namespace cortado
