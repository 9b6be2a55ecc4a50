#include "vm/runtime/roots/cohort.hpp"

#include <algorithm>

#include "vm/runtime/roots/roots.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

std::atomic<uint32_t> mortal_cohorts_made = 0;

}  // namespace

Cohort::Cohort(Metaspace& space, Lifespan lifespan)
    : arena(space, lifespan), serial_(lifespan == Lifespan::Mortal ? ++mortal_cohorts_made : 0) {}

Object** Cohort::keep(Object* object) {
  Object** root = vm().strong_roots->add(object);
  if (!is_mortal()) return root;
  const MemoryTagScope tag(MemoryTag::Class);
  const MutexLock lock(roots_mutex_);
  roots_.push_back(root);
  vm().strong_roots->make_conditional(root);
  return root;
}

void Cohort::keep_class(const Klass* klass) {
  if (klass->mortal_cohort != nullptr && klass->mortal_cohort != this) keep(klass->mirror());
}

const Symbol* Cohort::intern(std::string_view text) {
  return is_mortal() ? vm().symbols->intern(text, symbols_) : cortado::intern(text);
}

std::vector<Object**> Cohort::roots() {
  const MutexLock lock(roots_mutex_);
  return roots_;
}

void Cohort::release() {
  for (Object** root : roots_) vm().strong_roots->remove(root);
  vm().symbols->release(symbols_);
}

PinnedClasses::~PinnedClasses() {
  for (Cohort* cohort : cohorts_) cohort->pins_--;
}

void PinnedClasses::add(Cohort* mortal_cohort) {
  if (mortal_cohort == nullptr || std::ranges::count(cohorts_, mortal_cohort) > 0) return;
  cohorts_.push_back(mortal_cohort);
  mortal_cohort->pins_++;
}

}  // namespace cortado
