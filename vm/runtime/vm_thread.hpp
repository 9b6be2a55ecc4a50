// The VM thread, which runs operations while the world is stopped.
//
// A thread that needs a safepoint queues a request and blocks. That makes it safe like any other
// blocked thread, and when several ask at once they are simply served one by one.
#pragma once

#include <memory>
#include <string_view>

#include "vm/base/function_ref.hpp"
#include "vm/base/sync/mutex.hpp"

namespace cortado {

class Safepoint;

class VmThread {
 public:
  VmThread();
  ~VmThread();

  // Runs `operation` at a safepoint and waits for it. `name` is HotSpot's name for the operation.
  // The caller is a JavaThread in the VM, or a thread that is not attached. The operation may read
  // and write objects through plain pointers, but cannot allocate them, make Handles or throw a
  // Java exception. An operation may execute another, which shares its safepoint.
  void execute(std::string_view name, FunctionRef<void()> operation);

  // The first `execute` starts the OS thread, unless this has. Throws std::bad_alloc.
  void start();

  bool is_at_safepoint() const;
  Safepoint& safepoint() { return *safepoint_; }

 private:
  struct Request;
  enum class Life : uint8_t { NotStarted, Serving, AskedToEnd, Ended };

  void submit_and_wait(Request& request);
  void serve_requests();
  Request* next_request(Request& periodic);
  void serve(Request& request);

  std::unique_ptr<Safepoint> safepoint_;
  Mutex mutex_;
  Condition changed_;
  Life life_ = Life::NotStarted;
  Request* first_request_ = nullptr;
  Request** queue_end_ = &first_request_;
};

}  // namespace cortado
