#include "services/stepper/following/births.hpp"

#include <algorithm>

#include "vm/runtime/roots/watched_objects.hpp"

namespace cortado::stepper {

void Births::add(const Object* object) {
  if (!is_counting()) return;
  slots_.push_back(const_cast<Object*>(object));
  numbers_.push_back(count_++);
  watched_births = slots_;
}

void Births::forget_dead() {
  size_t kept = 0;
  for (size_t i = 0; i < slots_.size(); i++) {
    if (slots_[i] == nullptr) continue;
    slots_[kept] = slots_[i];
    numbers_[kept++] = numbers_[i];
  }
  slots_.resize(kept);
  numbers_.resize(kept);
  watched_births = slots_;
}

std::optional<int64_t> Births::number_of(const Object* object) const {
  const auto found = std::ranges::find(slots_, object);
  return found != slots_.end() ? std::optional(numbers_[found - slots_.begin()]) : std::nullopt;
}

Object* Births::find(int64_t number) const {
  const auto found = std::ranges::lower_bound(numbers_, number);
  return found != numbers_.end() && *found == number ? slots_[found - numbers_.begin()] : nullptr;
}

}  // namespace cortado::stepper
