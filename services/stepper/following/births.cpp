#include "services/stepper/following/births.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_set>

#include "vm/runtime/roots/watched_objects.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

int64_t hash_of(std::initializer_list<int64_t> parts) {
  const std::string_view bytes(reinterpret_cast<const char*>(parts.begin()),
                               parts.size() * sizeof(int64_t));
  return static_cast<int64_t>(std::hash<std::string_view>()(bytes) >> 1);
}

}  // namespace

void Births::add(const Object* object) {
  if (!is_counting()) return;
  slots_.push_back(const_cast<Object*>(object));
  const ScheduledThread& maker = Scheduler::get().running();
  births_.push_back({count_++, hash_of({maker.id, counts_by_thread_[maker.id]++,
                                        Scheduler::get().ticks_used_by(maker)})});
  watched_births = slots_;
}

void Births::forget_dead() {
  size_t kept = 0;
  for (size_t i = 0; i < slots_.size(); i++) {
    if (slots_[i] == nullptr) continue;
    slots_[kept] = slots_[i];
    births_[kept++] = births_[i];
  }
  slots_.resize(kept);
  births_.resize(kept);
  watched_births = slots_;
}

std::optional<int64_t> Births::number_of(const Object* object) const {
  const auto found = std::ranges::find(slots_, object);
  return found != slots_.end() ? std::optional(births_[found - slots_.begin()].number)
                               : std::nullopt;
}

Object* Births::find(int64_t number) const {
  const auto found = std::ranges::lower_bound(births_, number, {}, &Birth::number);
  const bool is_alive = found != births_.end() && found->number == number;
  return is_alive ? slots_[found - births_.begin()] : nullptr;
}

// One search serves them all, and it starts with the young, which are the likeliest.
std::map<const Object*, int64_t> Births::fingerprints_of(std::span<Object* const> objects) const {
  std::map<const Object*, int64_t> fingerprints;
  std::unordered_set<const Object*> sought(objects.begin(), objects.end());
  for (size_t i = slots_.size(); i-- > 0 && !sought.empty();) {
    if (sought.erase(slots_[i]) > 0) fingerprints[slots_[i]] = births_[i].fingerprint;
  }
  return fingerprints;
}

}  // namespace cortado::stepper
