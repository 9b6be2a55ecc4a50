#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "vm/base/os/signals.hpp"
#include "vm/base/sync/parker.hpp"

namespace cortado::signals {
namespace {

using Handler = void (*)(int);

std::atomic<int> queued[NSIG];
std::atomic<Parker*> listener = nullptr;

void queue_signal(int number) {
  const int interrupted_errno = errno;
  queued[number]++;
  if (Parker* parker = listener) parker->unpark_from_signal_handler();
  errno = interrupted_errno;
}

// Unlike SIG_IGN, a handler is not inherited by the programs that this process starts.
void discard_signal(int /*number*/) {}

Action install(int number, Handler handler) {
  struct sigaction wanted {};
  wanted.sa_handler = handler;
  wanted.sa_flags = SA_RESTART;
  struct sigaction old {};
  if (sigaction(number, &wanted, &old) != 0) return Action::Refused;
  if (old.sa_handler == queue_signal) return Action::Queue;
  return static_cast<Action>(reinterpret_cast<intptr_t>(old.sa_handler));
}

bool is_reserved(int number) {
  return number == SIGQUIT || number == SIGSEGV || number == SIGILL || number == SIGFPE;
}

// `nohup`, and a shell that runs a job in the background, ignore these on purpose.
bool is_ignored_request_to_end(int number) {
  if (number != SIGHUP && number != SIGINT && number != SIGTERM) return false;
  struct sigaction now {};
  sigaction(number, nullptr, &now);
  return now.sa_handler == SIG_IGN;
}

}  // namespace

int number_of(std::string_view name) {
  if (name == "IO") return SIGIO;  // the C library knows it as POLL
  for (int number = 1; number < NSIG; number++) {
    const char* known = sigabbrev_np(number);
    if (known != nullptr && name == known) return number;
  }
  return -1;
}

bool asks_for_thread_dump(int number) { return number == SIGQUIT; }

void install_defaults() {
  install(SIGQUIT, queue_signal);
  install(SIGPIPE, discard_signal);
  install(SIGXFSZ, discard_signal);
}

Action set_action(int number, Action action) {
  if (is_reserved(number)) return Action::Refused;
  if (is_ignored_request_to_end(number)) return Action::Ignore;
  if (action == Action::Queue) return install(number, queue_signal);
  return install(number, reinterpret_cast<Handler>(static_cast<intptr_t>(action)));
}

bool send_to_self(int number) { return !is_ignored_request_to_end(number) && raise(number) == 0; }

void listen() {
  listener = &Parker::current();
  // The parent process may have left signals blocked, and some thread has to take them.
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

std::optional<int> take_queued() {
  for (int number = 1; number < NSIG; number++) {
    if (queued[number] > 0) {
      queued[number]--;
      return number;
    }
  }
  return std::nullopt;
}

}  // namespace cortado::signals
