#include "gc/support/barrier_buffers.hpp"

#include <utility>

#include "vm/base/memory/native_memory.hpp"

namespace cortado {

void BarrierBuffer::hand_over() {
  const MutexLock lock(all_.mutex_);
  all_.receive(*this);
  entries_.reserve(capacity);
}

// The caller holds the mutex.
void BarrierBuffers::receive(BarrierBuffer& buffer) {
  barrier_calls_ += std::exchange(buffer.barrier_calls, 0);
  entries_ += std::ssize(buffer.entries_);
  if (!buffer.entries_.empty()) full_.push_back(std::exchange(buffer.entries_, {}));
}

bool BarrierBuffers::take_full(Action action) {
  std::vector<NarrowRef> entries;
  {
    const MutexLock lock(mutex_);
    if (full_.empty()) return false;
    entries = std::move(full_.back());
    full_.pop_back();
  }
  for (const NarrowRef entry : entries) action(decode(entry));
  return true;
}

void BarrierBuffers::take_all(Action action) {
  {
    const MutexLock lock(mutex_);
    for (BarrierBuffer* buffer : of_threads_) receive(*buffer);
  }
  while (take_full(action)) {
  }
}

void BarrierBuffers::add(BarrierBuffer& buffer) {
  const MutexLock lock(mutex_);
  of_threads_.push_back(&buffer);
}

void BarrierBuffers::remove(BarrierBuffer& buffer) {
  const MutexLock lock(mutex_);
  receive(buffer);
  std::erase(of_threads_, &buffer);
}

}  // namespace cortado
