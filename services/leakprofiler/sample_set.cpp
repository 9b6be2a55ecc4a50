#include "services/leakprofiler/sample_set.hpp"

#include <algorithm>
#include <utility>

#include "vm/runtime/roots/cohort.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::leaks {
namespace {

constexpr auto is_heavier = [](const auto& a, const auto& b) {
  return a->sample.weight > b->sample.weight;
};

auto take_lightest(auto& part) {
  std::ranges::pop_heap(part, is_heavier);
  auto lightest = std::move(part.back());
  part.pop_back();
  return lightest;
}

void push(auto& part, auto entry) {
  part.push_back(std::move(entry));
  std::ranges::push_heap(part, is_heavier);
}

}  // namespace

void SampleSet::ReleaseRoot::operator()(Object** root) const { vm().weak_roots->remove(root); }

void SampleSet::add(Object* object, Sample sample) {
  auto entry = std::make_unique<Entry>();
  entry->weak_root.reset(vm().weak_roots->add(object));
  entry->sample = std::move(sample);
  insert(new_, std::move(entry));
}

void SampleSet::insert(Part& part, std::unique_ptr<Entry> entry) {
  push(part, std::move(entry));
  if (part.size() <= capacity_) return;
  std::unique_ptr<Entry> kept = take_lightest(part);
  std::unique_ptr<Entry> dropped = take_lightest(part);
  const uint64_t both = kept->sample.weight + dropped->sample.weight;
  if (std::cmp_greater_equal(coin_.below(both), kept->sample.weight)) std::swap(kept, dropped);
  kept->sample.weight = both;
  push(part, std::move(kept));
}

void SampleSet::after_collection(int64_t judged_up_to) {
  const auto is_dead = [](const auto& entry) { return entry->object() == nullptr; };
  if (std::erase_if(old_, is_dead) > 0) std::ranges::make_heap(old_, is_heavier);
  std::erase_if(new_, is_dead);
  for (std::unique_ptr<Entry>& entry : std::exchange(new_, {})) {
    Part& part = entry->sample.time <= judged_up_to ? old_ : new_;
    insert(part, std::move(entry));
  }
}

void SampleSet::forget_dying_frames() {
  for (const Part* part : {&new_, &old_}) {
    for (const std::unique_ptr<Entry>& entry : *part) {
      std::erase_if(entry->sample.stack.frames, [](const CapturedStack::Frame& frame) {
        return is_dying(frame.method->holder);
      });
    }
  }
}

void SampleSet::for_each(const Part& part, FunctionRef<void(Object*, const Sample&)> action) {
  for (const std::unique_ptr<Entry>& entry : part) {
    if (entry->object() != nullptr) action(entry->object(), entry->sample);
  }
}

void SampleSet::for_each_old(FunctionRef<void(Object*, const Sample&)> action) const {
  for_each(old_, action);
}

void SampleSet::for_each_new(FunctionRef<void(Object*, const Sample&)> action) const {
  for_each(new_, action);
}

}  // namespace cortado::leaks
