#include "vm/runtime/threads/java_thread.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "vm/base/check.hpp"
#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/memory/memory_reserve.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/thread_fields.hpp"
#include "vm/runtime/mapping_faults.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/roots/jni_environment.hpp"
#include "vm/runtime/safepoint.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/suspension.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

size_t choose_stack_size(size_t requested) {
  constexpr size_t smallest = 64 * kilobyte;
  if (requested == 0) requested = vm().flags.ThreadStackSize * kilobyte;
  if (requested == 0) requested = Flags().ThreadStackSize * kilobyte;
  return align_up(std::max(requested, smallest), page_size);
}

JavaStack make_java_stack(size_t size) {
  Reservation memory = Reservation::anywhere(JavaStack::reserve + size, MemoryTag::Thread);
  if (!memory || !memory.commit(memory.start(), memory.size())) throw std::bad_alloc();
  auto* limit = reinterpret_cast<Slot*>(memory.start() + JavaStack::reserve);
  auto* base = reinterpret_cast<Slot*>(memory.end());
  return {.limit = limit, .base = base, .memory = std::move(memory)};
}

// Native code may attach a thread whose whole stack is smaller than the usual reserve.
const std::byte* find_os_stack_limit() {
  const std::byte* bottom = os_thread::stack_bottom();
  const size_t room = static_cast<const std::byte*>(__builtin_frame_address(0)) - bottom;
  return bottom + std::min(JavaThread::os_stack_reserve, room / 4 * 3);
}

}  // namespace

const char* describe(ThreadState state) {
  constexpr const char* names[] = {"in Java", "in VM", "in native", "blocked"};
  return names[static_cast<size_t>(state)];
}

JavaThread::JavaThread(size_t stack_size)
    : state(ThreadState::Blocked),
      java_stack(make_java_stack(choose_stack_size(stack_size))),
      jni(new JniEnvironment),
      start_time(clock::now()) {}

JavaThread::~JavaThread() { delete jni; }

void JavaThread::bind_to_os_thread() {
  current_ = this;
  HandleLink::current_list = &handles;
  os_stack_limit = find_os_stack_limit();
  os_id = os_thread::current_id();
  parker = &Parker::current();
  host().current_java_thread_is(this);
  leave_safe_state();
}

JavaThread& JavaThread::attach(size_t java_stack_size) {
  check(current_ == nullptr, "this thread is already attached");
  host().come_back();
  const MemoryTagScope tag(MemoryTag::Thread);
  JavaThread& thread =
      vm().threads->add(std::unique_ptr<JavaThread>(new JavaThread(java_stack_size)));
  thread.bind_to_os_thread();
  return thread;
}

void JavaThread::detach() {
  check(this == current_, "a thread can only detach itself");
  check(handles.next == &handles, "a Handle outlives its thread");
  // Native code may have left monitors locked.
  while (!locks.entries().empty()) vm().monitors->exit(locks.entries().back().object);
  const std::unique_ptr<JavaThread> self = vm().threads->remove(*this);
  host().current_java_thread_is(nullptr);
  current_ = nullptr;
  HandleLink::current_list = nullptr;
}

bool JavaThread::start(size_t stack_size, FunctionRef<void(JavaThread&)> prepare,
                       FunctionRef<void()> undo, std::function<void()> body) {
  if (!memory_reserve::refill()) return false;
  const MemoryTagScope tag(MemoryTag::Thread);
  JavaThread* thread = nullptr;
  try {
    thread = &vm().threads->add(std::unique_ptr<JavaThread>(new JavaThread(stack_size)));
    prepare(*thread);
    const auto run = [thread, body = std::move(body)] {
      thread->bind_to_os_thread();
      body();
    };
    if (os_thread::start(choose_stack_size(stack_size) + os_stack_reserve, run)) {
      host().java_thread_created(*thread);
      return true;
    }
  } catch (const std::bad_alloc&) {
    // No memory for the thread is reported like no room for its stack.
  }
  if (thread != nullptr) {
    undo();
    vm().threads->remove(*thread);
  }
  return false;
}

void JavaThread::go_outside() {
  is_outside = true;
  host().go_outside(outside_reason);
}

void JavaThread::come_back() {
  host().come_back();
  is_outside = false;
}

void JavaThread::notify_safe() {
  vm().vm_thread->safepoint().report_safe(*this);
  pause_mapping_fault();
}

// The thread calls itself InVm here but has touched nothing yet, so a safepoint that counted it as
// safe a moment ago is still right.
void JavaThread::stop_if_asked(ThreadState safe) {
  const uint32_t own_reasons =
      poll_bits::held | (NoSuspensionScope::is_active() ? 0 : poll_bits::suspend);
  const uint32_t reasons = poll_bits::safepoint | own_reasons;
  // A loop, because the next safepoint may have begun by the time that this thread wakes.
  for (uint32_t bits = poll_word; (bits & reasons) != 0; bits = poll_word) {
    const bool is_for_safepoint = (bits & poll_bits::safepoint) != 0;
    if (!is_for_safepoint && awaited_monitor != nullptr) {
      vm().monitors->wake_next_contender(awaited_monitor);  // we may have been woken to take it
    }
    // Becoming safe is what tells the VM thread that this one has arrived.
    become_safe(safe);
    if (is_for_safepoint) {
      vm().vm_thread->safepoint().wait_until_over(*this);
    } else {
      while ((poll_word & own_reasons) != 0) Parker::current().park();
    }
    state = ThreadState::InVm;
  }
}

// Java code comes here when a poll finds the poll word not 0.
void JavaThread::answer_poll() {
  if ((poll_word & poll_bits::sample) != 0) {
    poll_word &= ~poll_bits::sample;
    CORTADO_POST(ExecutionSample, .thread = name());
  }
  const ThreadState running = state.load(std::memory_order_relaxed);
  stop_if_asked(ThreadState::Blocked);
  set_running_state(running);
  throw_if_mapping_faulted();
  throw_if_stopped();
}

void JavaThread::throw_if_stopped() {
  if (stop_exception == nullptr) return;
  poll_word &= ~poll_bits::stop;
  throw_object(std::exchange(stop_exception, nullptr));
}

bool JavaThread::block_until(FunctionRef<bool()> is_done, int64_t deadline) {
  for (bool has_time = true; !is_done();) {
    if (!has_time) return false;
    const BlockedScope blocked;
    has_time = Parker::current().park(deadline);
  }
  return true;
}

void JavaThread::wake() const {
  if (Parker* running = parker) running->unpark();
}

std::string JavaThread::name() const {
  const Object* text = thread_object == nullptr ? nullptr : jdk::thread_name.get(thread_object);
  return text == nullptr ? name_without_object : string_text(text);
}

void JavaThread::set_status(ThreadStatus next) {
  status.change(next, clock::now());
  if (thread_object != nullptr) jdk::thread_status.set(thread_object, static_cast<int32_t>(next));
  host().java_status_changed(*this);
}

bool JavaThread::is_interrupted() const {
  return stop_exception != nullptr ||
         (thread_object != nullptr && jdk::thread_is_interrupted.get(thread_object));
}

void JavaThread::throw_if_interrupted(const char* message) {
  if (!is_interrupted()) return;
  throw_if_stopped();
  jdk::thread_is_interrupted.set(thread_object, false);
  throw_new(errors::interrupted, message);
}

// A reference that is missing here would be left pointing at where its object used to be.
void JavaThread::visit_roots(RootVisitor visit) {
  const auto visit_unless_null = [&](Object*& root) {
    if (root != nullptr) visit(&root);
  };
  for (HandleLink* link = handles.next; link != &handles; link = link->next) {
    visit_unless_null(link->object);
  }
  for (HeldLock& lock : locks.entries()) visit(&lock.object);
  visit_unless_null(thread_object);
  visit_unless_null(pending_exception);
  visit_unless_null(stop_exception);
  visit_unless_null(awaited_monitor);
  jni->visit_roots(visit);
  if (vm().engine) vm().engine->visit_frame_roots(*this, visit);
}

}  // namespace cortado
