#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <ctime>
#include <string>
#include <utility>

#include "vm/base/check.hpp"
#include "vm/base/format.hpp"
#include "vm/base/host.hpp"
#include "vm/base/memory/reservation.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/os/signal_stack.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

constexpr size_t guard_size = page_size;

struct OsThread {
  std::function<void()> body;
  Reservation stack;
  pthread_t handle{};
  OsThread* next_ended = nullptr;
  ScheduledThread* scheduled = nullptr;  // the host's record, if the host schedules this thread

  ~OsThread() {
    if (scheduled != nullptr) host().delete_thread_record(scheduled);
  }
};

thread_local const std::byte* own_stack_bottom = nullptr;
// An array has no destructor, so the name lasts to the thread's very end.
thread_local char own_name[128] = "main";

// Threads whose body has returned. They may still be running the C library's last steps.
std::atomic<OsThread*> ended_threads = nullptr;

void add_to_ended(OsThread* thread) {
  thread->next_ended = ended_threads;
  while (!ended_threads.compare_exchange_weak(thread->next_ended, thread)) {
  }
}

void* run_body(void* argument) {
  auto* self = static_cast<OsThread*>(argument);
  if (self->scheduled != nullptr) host().begin_thread(*self->scheduled);
  const SignalStack signal_stack;
  own_stack_bottom = self->stack.start() + guard_size;
  std::exchange(self->body, nullptr)();
  return nullptr;
}

void* run_body_and_end(void* argument) {
  run_body(argument);
  os_thread::free_ended_stacks();
  auto* self = static_cast<OsThread*>(argument);
  self->handle = pthread_self();
  add_to_ended(self);
  return nullptr;
}

bool launch(OsThread& thread, size_t stack_size, void* (*entry)(void*), pthread_t& handle) {
  stack_size = align_up(stack_size + sizeof(SignalStack), page_size);
  thread.stack = Reservation::anywhere(guard_size + stack_size, MemoryTag::Thread);
  if (!thread.stack) return false;
  std::byte* bottom = thread.stack.start() + guard_size;
  if (!thread.stack.commit(bottom, stack_size)) return false;

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  const bool started = pthread_attr_setstack(&attributes, bottom, stack_size) == 0 &&
                       pthread_create(&handle, &attributes, entry, &thread) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

// For a thread that the host schedules, the answer must not depend on how fast it takes its last
// steps.
bool try_to_join(const OsThread& thread) {
  if (thread.scheduled == nullptr) return pthread_tryjoin_np(thread.handle, nullptr) == 0;
  return host().has_ended(*thread.scheduled) && pthread_join(thread.handle, nullptr) == 0;
}

// Linux names a thread's clocks by its id: the complement, a "per thread" bit and the kind.
enum class CpuClock : unsigned { User = 1, UserAndSystem = 2 };

int64_t read_cpu_clock(int id, CpuClock kind) {
  if (const std::optional<int64_t> time = host().cpu_time_of(id)) return *time;
  constexpr unsigned per_thread = 4;
  const unsigned name = ~static_cast<unsigned>(id) << 3 | per_thread | static_cast<unsigned>(kind);
  timespec time{};
  if (clock_gettime(static_cast<clockid_t>(name), &time) != 0) return -1;
  return time.tv_sec * nanos_per_second + time.tv_nsec;
}

}  // namespace

void run_on_new_stack(size_t stack_size, FunctionRef<void()> body) {
  OsThread thread{.body = body};
  pthread_t handle{};
  if (!launch(thread, stack_size, run_body, handle)) {
    throw StartupError{
        format("Could not start a thread with a stack of {} KB. Lower -Xss, or raise `ulimit`.",
               stack_size / kilobyte)};
  }
  pthread_join(handle, nullptr);
}

bool os_thread::start(size_t stack_size, std::function<void()> body) {
  const MemoryTagScope tag(MemoryTag::Thread);
  free_ended_stacks();
  auto* thread = new OsThread{.body = std::move(body)};
  ScheduledThread* scheduled = host().new_thread_record();
  thread->scheduled = scheduled;
  pthread_t handle{};
  const bool started = launch(*thread, stack_size, run_body_and_end, handle);
  if (!started) delete thread;
  if (started && scheduled != nullptr) host().add_thread(*scheduled);
  return started;
}

void os_thread::free_ended_stacks() {
  for (OsThread* next = ended_threads.exchange(nullptr); next != nullptr;) {
    OsThread* thread = std::exchange(next, next->next_ended);
    if (try_to_join(*thread)) {
      delete thread;
    } else {
      add_to_ended(thread);
    }
  }
}

const std::byte* os_thread::stack_bottom() {
  if (own_stack_bottom != nullptr) return own_stack_bottom;
  pthread_attr_t attributes;
  check(pthread_getattr_np(pthread_self(), &attributes) == 0, "cannot find this thread's stack");
  void* bottom = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return own_stack_bottom = static_cast<const std::byte*>(bottom);
}

int os_thread::current_id() { return host().current_thread_id(); }
int Host::current_thread_id() { return gettid(); }

void os_thread::set_current_name(std::string_view name) {
  host().current_thread_renamed(name);
  own_name[name.copy(own_name, sizeof own_name - 1)] = 0;
  constexpr size_t longest_name = 15;
  pthread_setname_np(pthread_self(), std::string(name.substr(0, longest_name)).c_str());
}

std::string_view os_thread::current_name() { return own_name; }

int64_t os_thread::cpu_time(int id) { return read_cpu_clock(id, CpuClock::UserAndSystem); }
int64_t os_thread::user_time(int id) { return read_cpu_clock(id, CpuClock::User); }

void exit_process(int status) {
  // This flushes as `exit` does. fflush(nullptr) would wait for a thread that is reading stdin.
  fcloseall();
  _exit(status);
}

}  // namespace cortado
