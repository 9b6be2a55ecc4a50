#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>

#include "services/common/text.hpp"
#include "services/common/wire.hpp"
#include "services/stepper/channel.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

std::atomic<bool> has_pause = false;

void on_pause_signal(int /*signal*/) {
  has_pause = true;
  Scheduler::get().post_external_event();  // in case every thread is waiting
}

}  // namespace

std::optional<Channel> Channel::inherit() {
  const char* number = std::getenv(descriptor_variable);
  if (number == nullptr) return std::nullopt;
  const auto descriptor = static_cast<int>(parse_number(number).value_or(-1));
  unsetenv(descriptor_variable);
  if (fcntl(descriptor, F_SETFD, FD_CLOEXEC) != 0) return std::nullopt;
  return Channel(descriptor);
}

void Channel::send(std::string_view line) const {
  const std::string whole = std::string(line) + '\n';
  for (std::string_view rest = whole; !rest.empty();) {
    const ssize_t sent = ::send(descriptor_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) exit_process(EXIT_FAILURE);
    if (sent > 0) rest.remove_prefix(sent);
  }
}

std::vector<std::string> Channel::receive() const {
  std::vector<std::string> fields(1);
  for (char letter = 0; letter != '\n';) {
    if (TEMP_FAILURE_RETRY(read(descriptor_, &letter, 1)) != 1) exit_process(EXIT_FAILURE);
    if (letter == field_separator) {
      fields.emplace_back();
    } else if (letter != '\n') {
      fields.back() += letter;
    }
  }
  if (fields.size() == 1) fields.emplace_back();
  return fields;
}

void Channel::listen_for_pause() {
  struct sigaction action {};
  action.sa_handler = on_pause_signal;
  action.sa_flags = SA_RESTART;
  sigaction(pause_signal, &action, nullptr);
}

bool Channel::is_pause_wanted() { return has_pause.load(std::memory_order_relaxed); }

void Channel::forget_pause() { has_pause = false; }

}  // namespace cortado::stepper
