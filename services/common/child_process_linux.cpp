#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <tuple>

#include "services/common/child_process.hpp"
#include "services/common/text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/file_descriptor.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

// The words as exec takes them. The result points into `words`.
std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

// Runs in the child, and returns only if it fails. Another thread may have held malloc's lock at
// the fork, so nothing here allocates.
void become(const ChildProcess& child, const std::vector<FileDescriptor>& descriptors,
            char** arguments, char** variables) {
  if (child.has_own_group) setpgid(0, 0);
  if (child.group_to_join != 0 && setpgid(0, child.group_to_join) != 0) return;
  if (child.dies_with_this_thread) prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  for (int number = 0; number < std::ssize(descriptors); number++) {
    if (dup2(descriptors[number].get(), number) < 0) return;
  }
  if (child.inherits_no_others && close_range(descriptors.size(), ~0U, CLOSE_RANGE_CLOEXEC) != 0)
    return;
  if (child.folder.empty() || chdir(child.folder.c_str()) == 0)
    execve(arguments[0], arguments, variables);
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

pid_t start_process(ChildProcess child) {
  // If our parent left this signal ignored, the OS would discard the child's status.
  std::signal(SIGCHLD, SIG_DFL);
  // The copies lie above the numbers that the child is to get, so that no dup2 overwrites one.
  const auto copy = [&](int descriptor) {
    return FileDescriptor(fcntl(descriptor, F_DUPFD_CLOEXEC, child.descriptors.size()));
  };
  std::vector<FileDescriptor> descriptors(child.descriptors.size());
  std::ranges::transform(child.descriptors, descriptors.begin(), copy);
  std::vector<char*> arguments = null_terminated(child.command);
  std::vector<char*> variables = null_terminated(child.environment);

  // A successful exec closes this pipe. A child that fails writes its errno there first.
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return -1;
  const FileDescriptor failures(ends[0]);
  FileDescriptor report = copy(FileDescriptor(ends[1]).get());
  const pid_t id = fork();
  if (id < 0) return -1;
  if (id == 0) {
    become(child, descriptors, arguments.data(), variables.data());
    std::ignore = write(report.get(), &errno, sizeof(int));
    _exit(EXIT_FAILURE);
  }
  report = FileDescriptor();
  int error = 0;
  if (TEMP_FAILURE_RETRY(read(failures.get(), &error, sizeof error)) <= 0) return id;
  wait_for_status(id);
  errno = error;
  return -1;
}

int wait_for_status(pid_t child) {
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) return 255;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int run_tool(std::vector<std::string> command, std::vector<std::string> environment) {
  const std::string program = command.front();
  const FileDescriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const pid_t child = start_process(
      {std::move(command), std::move(environment), {nothing.get(), STDERR_FILENO, STDERR_FILENO}});
  if (child < 0) throw StartupError{format("Could not run {}: {}", program, last_os_error())};
  return wait_for_status(child);
}

}  // namespace cortado
