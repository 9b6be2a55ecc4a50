#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "services/launcher/child_process.hpp"
#include "services/launcher/text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

pid_t spawn(std::vector<std::string>& command, std::vector<std::string>& environment) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&streams, STDERR_FILENO, STDOUT_FILENO);

  pid_t child = 0;
  const int error =
      posix_spawn(&child, command.front().c_str(), &streams, nullptr,
                  null_terminated(command).data(), null_terminated(environment).data());
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) {
    errno = error;
    throw StartupError{format("Could not run {}: {}", command.front(), last_os_error())};
  }
  return child;
}

}  // namespace

std::vector<std::string> environment_without(const std::vector<std::string>& names) {
  std::vector<std::string> environment;
  for (char** cursor = environ; *cursor != nullptr; cursor++) {
    const std::string_view entry = *cursor;
    if (std::ranges::count(names, entry.substr(0, entry.find('='))) == 0) {
      environment.emplace_back(entry);
    }
  }
  return environment;
}

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

int wait_for_status(pid_t child) {
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) return 255;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int run_tool(std::vector<std::string> command, std::vector<std::string> environment) {
  // If our parent left this signal ignored, the OS would discard the child's status.
  std::signal(SIGCHLD, SIG_DFL);
  return wait_for_status(spawn(command, environment));
}

}  // namespace cortado
