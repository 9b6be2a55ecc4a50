#include "codecache/broker/compile_queue.hpp"

#include <algorithm>

#include "codecache/compilation_policy.hpp"
#include "vm/runtime/roots/cohort.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {
namespace {

// Heat changes under our feet, which would confuse a sort. One pass is safe.
CompileTask remove_hottest(std::vector<CompileTask>& tasks) {
  const auto hottest = std::ranges::max_element(tasks, {}, &CompileTask::heat);
  const CompileTask task = *hottest;
  tasks.erase(hottest);
  return task;
}

}  // namespace

int64_t CompileTask::heat() const { return CompilationRecord::of(*method).whole.heat; }

void CompileQueue::add(const CompileTask& task) {
  const MemoryTagScope tag(MemoryTag::Compiler);
  const MutexLock lock(mutex_);
  tasks_.push_back(task);
  changed_.notify_all();
}

std::optional<CompileTask> CompileQueue::take_hottest() {
  const MutexLock lock(mutex_);
  if (tasks_.empty()) return std::nullopt;
  return remove_hottest(tasks_);
}

void CompileQueue::forget_dying_methods() {
  const MutexLock lock(mutex_);
  std::erase_if(tasks_, [](const CompileTask& task) { return is_dying(task.method->holder); });
}

std::vector<CompileTask> CompileQueue::tasks() {
  const MutexLock lock(mutex_);
  std::vector<CompileTask> rest = tasks_;
  std::vector<CompileTask> ordered;
  while (!rest.empty()) ordered.push_back(remove_hottest(rest));
  return ordered;
}

bool CompileQueue::wait() {
  const BlockedScope blocked;
  const MutexLock lock(mutex_);
  while (tasks_.empty() && !is_woken_ && !is_closed_) changed_.wait(mutex_);
  is_woken_ = false;
  return !is_closed_;
}

void CompileQueue::wake() {
  const MutexLock lock(mutex_);
  is_woken_ = true;
  changed_.notify_all();
}

void CompileQueue::close() {
  const MutexLock lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

}  // namespace cortado
