#include "vm/runtime/vm_thread.hpp"

#include <atomic>
#include <exception>
#include <new>
#include <optional>

#include "vm/base/flags.hpp"
#include "vm/base/memory/malloc_policy.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/runtime/safepoint.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

constexpr size_t vm_thread_stack_size = megabyte;

thread_local bool is_vm_thread = false;

int64_t next_periodic_deadline() {
  const Flags& flags = vm().flags;
  if (!flags.SafepointALot || flags.GuaranteedSafepointInterval == 0) return clock::forever;
  return clock::deadline_in(flags.GuaranteedSafepointInterval * nanos_per_milli);
}

}  // namespace

// Lives on the requester's stack, so it is gone as soon as that thread sees `is_done`.
struct VmThread::Request {
  std::string_view name;
  FunctionRef<void()> operation;
  JavaThread* requester = JavaThread::current_or_null();
  Parker* parker = &Parker::current();
  Request* next = nullptr;
  std::exception_ptr failure;
  std::atomic<bool> is_done = false;
};

VmThread::VmThread() : safepoint_(std::make_unique<Safepoint>()) {}

VmThread::~VmThread() {
  const MutexLock lock(mutex_);
  if (life_ == Life::NotStarted) return;
  life_ = Life::AskedToEnd;
  changed_.notify_all();
  while (life_ != Life::Ended) changed_.wait(mutex_);
}

bool VmThread::is_at_safepoint() const { return safepoint_->is_world_stopped(); }

void VmThread::start() {
  const MutexLock lock(mutex_);
  if (life_ != Life::NotStarted) return;
  if (!os_thread::start(vm_thread_stack_size, [this] { serve_requests(); })) throw std::bad_alloc();
  life_ = Life::Serving;
}

// Any thread calls this to have `operation` run while the world is stopped.
void VmThread::execute(std::string_view name, FunctionRef<void()> operation) {
  // An operation may ask for another one. The world is stopped already.
  if (is_vm_thread) return operation();
  start();
  Request request{.name = name, .operation = operation};
  // The caller must be safe while it waits. If not, the safepoint would wait for the caller, and
  // the caller for the safepoint.
  std::optional<BlockedScope> blocked;
  if (request.requester != nullptr) blocked.emplace();
  submit_and_wait(request);
  if (request.failure) std::rethrow_exception(request.failure);
}

void VmThread::submit_and_wait(Request& request) {
  {
    const MutexLock lock(mutex_);
    *queue_end_ = &request;
    queue_end_ = &request.next;
    changed_.notify_all();
  }
  while (!request.is_done) request.parker->park();
}

// The VM thread's life: one safepoint for each request, oldest first.
void VmThread::serve_requests() {
  is_vm_thread = true;
  os_thread::set_current_name("VM Thread");
  const auto nothing = [] {};
  Request periodic{.name = "SafepointALot", .operation = nothing};
  while (Request* request = next_request(periodic)) {
    serve(*request);
    malloc_policy::trim_now_and_then();
  }
}

// Null when it is time to end.
VmThread::Request* VmThread::next_request(Request& periodic) {
  const MutexLock lock(mutex_);
  const int64_t deadline = next_periodic_deadline();
  while (first_request_ == nullptr) {
    if (life_ == Life::AskedToEnd) {
      life_ = Life::Ended;
      changed_.notify_all();
      return nullptr;
    }
    if (!changed_.wait(mutex_, deadline)) return &periodic;
  }
  Request* request = first_request_;
  first_request_ = request->next;
  if (first_request_ == nullptr) queue_end_ = &first_request_;
  return request;
}

void VmThread::serve(Request& request) {
  safepoint_->run(request.name, request.requester, [&] {
    try {
      // It may throw only std::bad_alloc. That goes back to the requester, so `disarm` still runs.
      request.operation();
    } catch (const std::bad_alloc&) {
      request.failure = std::current_exception();
    }
  });
  // Read it first: once `is_done` is set, the request may be gone.
  Parker* requester = request.parker;
  request.is_done = true;
  requester->unpark();
}

}  // namespace cortado
