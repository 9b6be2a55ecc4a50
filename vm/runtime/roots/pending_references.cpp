#include "vm/runtime/roots/pending_references.hpp"

#include <utility>

#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {

void PendingReferences::wake_handler() {
  const MutexLock lock(mutex_);
  has_pending_ = head_ != nullptr;
  if (has_pending_) added_.notify_all();
}

bool PendingReferences::is_empty() {
  const MutexLock lock(mutex_);
  return !has_pending_;
}

Object* PendingReferences::take_all() {
  const MutexLock lock(mutex_);
  has_pending_ = false;
  return std::exchange(head_, nullptr);
}

void PendingReferences::wait_until_not_empty() {
  const BlockedScope blocked;
  const MutexLock lock(mutex_);
  while (!has_pending_) added_.wait(mutex_);
}

}  // namespace cortado
