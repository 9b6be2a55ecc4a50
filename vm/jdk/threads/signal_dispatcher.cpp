// The thread that turns signals into calls of jdk.internal.misc.Signal. The class library does the
// rest: its handlers for Ctrl-C and SIGTERM run the shutdown hooks and exit with 128 + the number.
#include "vm/base/host.hpp"
#include "vm/base/os/signals.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/jdk/threads/thread_dump.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {
namespace {

const JdkMethod dispatch_signal{"jdk/internal/misc/Signal", "dispatch", "(I)V"};

std::atomic<bool (*)()> claim_quit_signal = nullptr;
std::atomic<void (*)()> periodic_task = nullptr;
int64_t task_period = 0;  // set before the task
std::atomic<JavaThread*> dispatcher = nullptr;

void handle_quit_signal() {
  const auto claim = claim_quit_signal.load();
  if (claim == nullptr || !claim()) write_text(stdout, thread_dump());
}

void handle_signal(int32_t number) {
  const auto report = [&](std::string_view problem) {
    print(stderr, "cortado: could not handle signal {}: {}. SIGKILL still ends the program.\n",
          number, problem);
  };
  try {
    if (signals::asks_for_thread_dump(number)) {
      handle_quit_signal();
    } else {
      dispatch_signal.call(number);
    }
  } catch (const JavaException&) {
    report(describe_throwable(JavaThread::current().take_exception()));
  } catch (const std::bad_alloc&) {
    report("out of native memory");
  }
}

void dispatch_signals() {
  signals::listen();
  dispatcher = &JavaThread::current();
  while (true) {
    void (*const task)() = periodic_task;
    std::optional<int> number;
    const auto has_news = [&] {
      return (number = signals::take_queued()).has_value() || periodic_task != task;
    };
    const int64_t deadline = task != nullptr ? clock::deadline_in(task_period) : clock::forever;
    if (!JavaThread::current().block_until(has_news, deadline) && task != nullptr) task();
    if (number) handle_signal(*number);
  }
}

}  // namespace

void start_signal_dispatcher() {
  signals::install_defaults();
  // Now rather than at the first collection, when the program may have used up the last thread.
  vm().vm_thread->start();
  start_service_thread("Signal Dispatcher", dispatch_signals);
}

void give_signal_dispatcher_task(void (*task)(), int64_t period) {
  task_period = period;
  periodic_task = task;
  if (const JavaThread* thread = dispatcher) thread->wake();
}

void offer_quit_signal_to(bool (*claim)()) { claim_quit_signal = claim; }

CORTADO_ENTRY jint JVM_FindSignal(const char* name) { return signals::number_of(name); }

CORTADO_ENTRY void* JVM_RegisterSignal(jint number, void* handler) {
  const auto action = static_cast<signals::Action>(reinterpret_cast<intptr_t>(handler));
  signals::Action previous = signals::set_action(number, action);
  // A shell has its background jobs ignore Ctrl-C. The library must not take another path for that.
  if (host_traits().hides_process && previous == signals::Action::Ignore)
    previous = signals::Action::Default;
  return reinterpret_cast<void*>(static_cast<intptr_t>(previous));
}

CORTADO_ENTRY jboolean JVM_RaiseSignal(jint number) {
  return static_cast<jboolean>(signals::send_to_self(number));
}

}  // namespace cortado
