#include "vm/runtime/roots/local_references.hpp"

#include "vm/base/memory/native_memory.hpp"

namespace cortado {
namespace {

// Reusing a slot at once would punish native code that deletes a reference twice.
constexpr size_t min_holes_to_reuse = 32;

}  // namespace

Object** LocalReferences::add_anywhere(Object* object) {
  if (frame_.holes >= min_holes_to_reuse && 2 * frame_.holes >= top_ - frame_.base) {
    frame_.cursor = frame_.base;
    frame_.holes = 0;
  }
  while (frame_.cursor < top_ && slots_[frame_.cursor] != nullptr) frame_.cursor++;
  if (frame_.cursor == top_) {
    const MemoryTagScope tag(MemoryTag::Internal);
    if (top_ == slots_.size()) slots_.push_back(nullptr);
    top_++;
  }
  Object** slot = &slots_[frame_.cursor++];
  *slot = object;
  return slot;
}

bool LocalReferences::contains(Object* const* slot) const {
  for (size_t index = 0; index < top_; index++) {
    if (&slots_[index] == slot) return true;
  }
  return false;
}

void LocalReferences::visit_roots(RootVisitor visit) {
  for (size_t index = 0; index < top_; index++) {
    if (slots_[index] != nullptr) visit(&slots_[index]);
  }
}

}  // namespace cortado
