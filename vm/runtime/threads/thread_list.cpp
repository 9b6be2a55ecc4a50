#include "vm/runtime/threads/thread_list.hpp"

#include <algorithm>
#include <mutex>

#include "vm/runtime/heap.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

thread_local bool has_frozen_the_list = false;

}  // namespace

void ThreadList::while_unchanged(FunctionRef<void()> action) {
  if (has_frozen_the_list) return action();
  const MutexLock lock(reader_mutex_);
  action();
}

void ThreadList::for_each(FunctionRef<void(JavaThread&)> action) {
  while_unchanged([&] {
    for (JavaThread* thread : threads_) action(*thread);
  });
}

void ThreadList::lock_out_safepoints() {
  if (safepoint_mutex_.try_lock()) return;
  JavaThread* caller = JavaThread::current_or_null();
  if (caller != nullptr) caller->become_safe(ThreadState::Blocked);
  safepoint_mutex_.lock();
  // With this lock held no safepoint can be in progress, so there is no need to poll.
  if (caller != nullptr) caller->set_running_state(ThreadState::InVm);
}

JavaThread& ThreadList::add(std::unique_ptr<JavaThread> thread) {
  lock_out_safepoints();
  const std::lock_guard no_safepoint(safepoint_mutex_, std::adopt_lock);
  if (vm().heap) vm().heap->attach_thread(*thread);
  const MutexLock lock(reader_mutex_);
  threads_.push_back(thread.get());
  return *thread.release();
}

std::unique_ptr<JavaThread> ThreadList::remove(JavaThread& thread) {
  lock_out_safepoints();
  const std::lock_guard no_safepoint(safepoint_mutex_, std::adopt_lock);
  if (vm().heap) vm().heap->detach_thread(thread);
  const MutexLock lock(reader_mutex_);
  threads_.erase(std::find(threads_.begin(), threads_.end(), &thread));
  return std::unique_ptr<JavaThread>(&thread);
}

std::span<JavaThread* const> ThreadList::freeze() {
  safepoint_mutex_.lock();
  has_frozen_the_list = true;
  return threads_;
}

void ThreadList::thaw() {
  has_frozen_the_list = false;
  safepoint_mutex_.unlock();
}

}  // namespace cortado
