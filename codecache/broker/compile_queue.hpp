// The methods that wait for the compiler, and the place where its thread sleeps.
//
// A method goes on gathering heat while it waits, and the hottest is served first. So one that the
// program has finished with does not hold up the one that it is running now.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "vm/base/sync/mutex.hpp"

namespace cortado {

struct Method;

struct CompileTask {
  Method* method;
  int osr_bci;
  std::string_view cause;

  int64_t heat() const;
};

class CompileQueue {
 public:
  void add(const CompileTask& task);
  std::optional<CompileTask> take_hottest();
  // A task does not keep its method's class alive (vm/classfile/loading/unloading.hpp).
  void forget_dying_methods();
  // Hottest first.
  std::vector<CompileTask> tasks();

  // For the compiler's thread. Sleeps, Blocked, until there is a task or somebody calls `wake`.
  // Returns false once the queue is closed.
  bool wait();
  void wake();
  void close();

 private:
  Mutex mutex_;
  Condition changed_;
  std::vector<CompileTask> tasks_;
  bool is_woken_ = false;
  bool is_closed_ = false;
};

}  // namespace cortado
