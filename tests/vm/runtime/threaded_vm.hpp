// A Vm with no JDK, heap or engine, and threads attached to it.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <thread>
#include <utility>
#include <vector>

#include "vm/base/sync/parker.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

class ThreadedVm : public testing::Test {
 protected:
  void spawn(std::function<void(JavaThread&)> body) {
    threads_.emplace_back([body = std::move(body)] {
      JavaThread& thread = JavaThread::attach();
      body(thread);
      thread.detach();
    });
  }

  void join_all() {
    for (std::thread& thread : threads_) thread.join();
    threads_.clear();
  }

  static void await(FunctionRef<bool()> condition) {
    while (!condition()) Parker::yield();
  }

  Vm vm_;

 private:
  std::vector<std::thread> threads_;
};

}  // namespace cortado
