// Every attached JavaThread. The list does not change during a safepoint.
//
// Changing it takes two locks, and holding either keeps it still. A safepoint holds one for as long
// as it lasts, so a thread must be safe while it waits for that one. The other is only ever held
// for a moment, which lets a running thread look at the list without stopping for a safepoint.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "vm/base/function_ref.hpp"
#include "vm/base/sync/mutex.hpp"

namespace cortado {

class JavaThread;

class ThreadList {
 public:
  // At a safepoint, or from a thread in the VM. No thread joins or leaves meanwhile, so `action`
  // must not allocate in the Java heap or block.
  void for_each(FunctionRef<void(JavaThread&)> action);
  // The same promise and the same rules, for a caller that finds its thread in another way.
  void while_unchanged(FunctionRef<void()> action);

  // These wait for a safepoint in progress, so objects may move. They also tell the heap, and no
  // safepoint sees a thread that the heap does not know.
  JavaThread& add(std::unique_ptr<JavaThread> thread);
  std::unique_ptr<JavaThread> remove(JavaThread& thread);

  // For the VM thread, around a safepoint.
  std::span<JavaThread* const> freeze();
  void thaw();

 private:
  void lock_out_safepoints();

  Mutex safepoint_mutex_;
  Mutex reader_mutex_;
  std::vector<JavaThread*> threads_;
};

}  // namespace cortado
