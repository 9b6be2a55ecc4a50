#include "vm/runtime/roots/roots.hpp"

#include <new>

#include "vm/base/os/machine.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/oops/metaspace.hpp"

namespace cortado {
namespace {

constexpr size_t commit_step = 64 * kilobyte;

// Up to 16 million slots.
size_t table_capacity() { return machine::affordable_reservation(128 * megabyte); }

}  // namespace

RootTable::RootTable()
    : range_(Reservation::below(narrow_pointer_limit, table_capacity(), MemoryTag::Internal)) {
  if (!range_) {
    throw StartupError{"Could not reserve address space for roots. " +
                       machine::explain_address_space()};
  }
}

uint32_t RootTable::take_free_index() {
  if (!free_.empty()) {
    const uint32_t index = free_.back();
    free_.pop_back();
    return index;
  }
  const size_t used = is_recent_.size() * sizeof(void*);
  if (used % commit_step == 0 &&
      (used == range_.size() || !range_.commit(range_.start() + used, commit_step))) {
    throw std::bad_alloc();
  }
  is_for_jni_.resize(is_recent_.size() + 1);
  is_conditional_.resize(is_recent_.size() + 1);
  is_recent_.push_back(false);
  return is_recent_.size() - 1;
}

Object** RootTable::add(Object* object, bool is_for_jni) {
  const MemoryTagScope tag(MemoryTag::Internal);
  const MutexLock lock(mutex_);
  const uint32_t index = take_free_index();
  slots()[index] = object;
  is_for_jni_[index] = is_for_jni;
  is_conditional_[index] = false;
  if (!is_recent_[index]) {
    recent_.push_back(index);
    is_recent_[index] = true;
  }
  return slots() + index;
}

void RootTable::remove(Object** slot) {
  const MemoryTagScope tag(MemoryTag::Internal);
  const MutexLock lock(mutex_);
  *slot = nullptr;
  free_.push_back(slot - slots());
}

void RootTable::make_conditional(Object** slot) {
  const MutexLock lock(mutex_);
  is_conditional_[index_of(slot)] = true;
}

void RootTable::visit_all(RootVisitor visit) {
  for (size_t index = 0; index < is_recent_.size(); index++) {
    if (slots()[index] != nullptr) visit(slots() + index);
  }
}

void RootTable::visit_unconditional(RootVisitor visit) {
  for (size_t index = 0; index < is_recent_.size(); index++) {
    if (slots()[index] != nullptr && !is_conditional_[index]) visit(slots() + index);
  }
}

void RootTable::visit_conditional(RootVisitor visit) {
  for (size_t index = 0; index < is_recent_.size(); index++) {
    if (slots()[index] != nullptr && is_conditional_[index]) visit(slots() + index);
  }
}

void RootTable::visit_recent(RootVisitor visit) {
  for (const uint32_t index : recent_) {
    if (slots()[index] != nullptr) visit(slots() + index);
  }
}

void RootTable::forget_recent_unless(FunctionRef<bool(const Object*)> is_young) {
  std::erase_if(recent_, [&](uint32_t index) {
    is_recent_[index] = slots()[index] != nullptr && is_young(slots()[index]);
    return !is_recent_[index];
  });
}

}  // namespace cortado
