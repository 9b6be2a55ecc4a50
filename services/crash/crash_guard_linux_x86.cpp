#include <pthread.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstdlib>

#include "services/crash/crash_guard.hpp"
#include "services/crash/native_symbols.hpp"
#include "vm/base/memory/memory_observer.hpp"
#include "vm/base/os/signal_stack.hpp"
#include "vm/base/units.hpp"
#include "vm/runtime/mapping_faults.hpp"

namespace cortado {
namespace {

constexpr int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

void (*report_crash)(const Crash&);
bool (*is_thread_stuck)();
std::atomic<pthread_t> reporter = 0;
Crash crash;
sigjmp_buf abandon_step;
volatile sig_atomic_t is_in_step = 0;

// Untouched until a crash, so they cost address space only.
alignas(16) std::array<std::byte, megabyte> report_stack;
alignas(16) std::array<std::byte, megabyte> spare_memory;
std::array<const void*, 40> frames;

[[noreturn]] void abort_without_report() {
  std::signal(SIGABRT, SIG_DFL);
  std::abort();
}

void report_and_abort() {
  report_crash(crash);
  abort_without_report();
}

// A thread's signal stack is small, and reading debugging information recurses deeply.
void continue_on_report_stack() {
  static ucontext_t context;
  getcontext(&context);
  context.uc_stack = {.ss_sp = report_stack.data(), .ss_flags = 0, .ss_size = report_stack.size()};
  makecontext(&context, report_and_abort, 0);
  setcontext(&context);
}

void install(int signal, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  sigaction(signal, &action, nullptr);
}

// The kernel gives an alarm to any thread.
void on_alarm(int signal, siginfo_t* /*details*/, void* /*context*/) {
  if (reporter != pthread_self()) {
    pthread_kill(reporter, signal);
  } else if (is_in_step != 0) {
    siglongjmp(abandon_step, 1);
  }
}

void start_watchdog() {
  install(SIGALRM, on_alarm);
  sigset_t alarms;
  sigemptyset(&alarms);
  sigaddset(&alarms, SIGALRM);
  pthread_sigmask(SIG_UNBLOCK, &alarms, nullptr);
}

void capture_frames(const ucontext_t& context) {
  frames[0] = reinterpret_cast<const void*>(context.uc_mcontext.gregs[REG_RIP]);
  size_t count = 0;
  attempt([&] { count = capture_native_stack(frames[0], frames).size(); });
  crash.frames = std::span(frames).first(count == 0 ? 1 : count);
}

void on_fatal_signal(int signal, siginfo_t* details, void* context) {
  const bool is_past_end_of_file = signal == SIGBUS && details->si_code == BUS_ADRERR;
  if (is_past_end_of_file && survive_mapping_fault(details->si_addr)) return;
  if (reporter == pthread_self()) {
    if (is_in_step != 0) siglongjmp(abandon_step, 1);
    abort_without_report();
  }
  pthread_t nobody = 0;
  if (!reporter.compare_exchange_strong(nobody, pthread_self())) {
    while (true) pause();
  }
  use_emergency_memory(spare_memory);
  start_watchdog();
  const bool was_sent = details->si_code <= 0;
  crash = {signal, was_sent ? details->si_pid : 0, was_sent ? nullptr : details->si_addr};
  capture_frames(*static_cast<const ucontext_t*>(context));
  continue_on_report_stack();
}

void on_tick(int signal, siginfo_t* details, void* context) {
  if (reporter == 0 && is_thread_stuck()) on_fatal_signal(signal, details, context);
}

bool run_catching(FunctionRef<void()> step) {
  try {
    step();
    return true;
  } catch (...) {
    return false;
  }
}

}  // namespace

void handle_fatal_signals(void (*report)(const Crash&)) {
  report_crash = report;
  static const SignalStack first_threads_stack;
  for (const int signal : fatal_signals) install(signal, on_fatal_signal);
}

void watch_processor_time(int millis_per_tick, bool (*is_stuck)()) {
  is_thread_stuck = is_stuck;
  install(SIGPROF, on_tick);
  // The kernel repeats this one every second, which must not cut the report short.
  install(SIGXCPU, [](int signal, siginfo_t* details, void* context) {
    if (reporter == 0) on_fatal_signal(signal, details, context);
  });
  const timeval tick{.tv_sec = 0, .tv_usec = suseconds_t{millis_per_tick} * 1000};
  const itimerval timer{tick, tick};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

bool attempt(FunctionRef<void()> step, unsigned seconds) {
  volatile bool has_succeeded = false;
  if (sigsetjmp(abandon_step, 1) == 0) {
    is_in_step = 1;
    alarm(seconds);
    has_succeeded = run_catching(step);
  }
  is_in_step = 0;
  alarm(0);
  return has_succeeded;
}

}  // namespace cortado
