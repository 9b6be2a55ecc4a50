#include "vm/runtime/monitors/lock_stack.hpp"

#include <algorithm>

#include "vm/base/memory/native_memory.hpp"

namespace cortado {

LockStack::LockStack() { make_room(); }
LockStack::~LockStack() { delete[] bottom_; }

HeldLock* LockStack::find(const Object* object) const {
  for (HeldLock* entry = top_; entry != bottom_;) {
    if ((--entry)->object == object) return entry;
  }
  return nullptr;
}

void LockStack::make_room() {
  if (top_ != end_) return;
  constexpr size_t first_capacity = 16;
  const MemoryTagScope tag(MemoryTag::Thread);
  const size_t capacity = std::max(first_capacity, 2 * entries().size());
  auto* larger = new HeldLock[capacity];
  top_ = std::copy(bottom_, top_, larger);
  delete[] bottom_;
  bottom_ = larger;
  end_ = larger + capacity;
}

void LockStack::push(HeldLock lock) {
  make_room();
  *top_++ = lock;
}

std::span<HeldLock> LockStack::newest_within(const void* first_id, size_t size) const {
  const auto is_within = [&](const HeldLock& lock) {
    return reinterpret_cast<uintptr_t>(lock.frame) - reinterpret_cast<uintptr_t>(first_id) < size;
  };
  HeldLock* first = top_;
  while (first != bottom_ && is_within(first[-1])) first--;
  return {first, top_};
}

void LockStack::move(std::span<HeldLock> locks, const void* from_frame, const void* to_frame) {
  for (HeldLock& lock : locks) {
    if (lock.frame == from_frame) lock.frame = to_frame;
  }
}

void LockStack::erase(HeldLock* entry) { top_ = std::copy(entry + 1, top_, entry); }

}  // namespace cortado
