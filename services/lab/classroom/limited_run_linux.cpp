#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <fstream>
#include <thread>

#include "services/common/child_process.hpp"
#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/limited_run.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/file_descriptor.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr const char* output_extensions[] = {".out", ".err", ".events"};
constexpr int megabyte_shift = 20;

void empty_outputs(const std::string& stem) {
  for (const char* extension : output_extensions) write_file(stem + extension, "");
}

pid_t spawn(const std::vector<std::string>& command, const fs::path& stem) {
  const FileDescriptor in(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const FileDescriptor out(open((stem.native() + ".out").c_str(), O_WRONLY | O_CLOEXEC));
  const FileDescriptor err(open((stem.native() + ".err").c_str(), O_WRONLY | O_CLOEXEC));
  const pid_t child =
      start_process({.command = command,
                     .environment = {"JAVA_HOME=" + chosen_jdk().home, "LC_ALL=C.UTF-8"},
                     .descriptors = {in.get(), out.get(), err.get()},
                     .folder = stem.parent_path(),
                     .has_own_group = true,
                     .dies_with_this_thread = true});
  if (child < 0) throw Error(format("Could not start {}: {}.", command[0], last_os_error()));
  return child;
}

// It is not reaped yet, so its number cannot go to another process.
bool has_ended(pid_t child) {
  siginfo_t state{};
  return waitid(P_PID, child, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid != 0;
}

int64_t resident_bytes(pid_t child) {
  int64_t mapped_pages = 0;
  int64_t resident_pages = 0;
  std::ifstream(format("/proc/{}/statm", child)) >> mapped_pages >> resident_pages;
  return resident_pages * getpagesize();
}

std::chrono::seconds processor_time(pid_t child) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(child, &clock) == 0) clock_gettime(clock, &used);
  return std::chrono::seconds(used.tv_sec);
}

int64_t output_bytes(const std::string& stem) {
  int64_t total = 0;
  for (const char* extension : output_extensions) {
    std::error_code missing;
    const uintmax_t size = fs::file_size(stem + extension, missing);
    if (!missing) total += static_cast<int64_t>(size);
  }
  return total;
}

// Waits until the child ends or passes a limit, and says which limit.
std::string watch(pid_t child, const std::string& stem, const Limits& limits) {
  constexpr std::chrono::milliseconds interval(4);
  // A busy machine must cost nobody marks, so the wall clock is only for code that waits for ever.
  constexpr int patience = 5;
  const Clock::time_point deadline = Clock::now() + patience * limits.time;
  for (bool is_over = false; !is_over; std::this_thread::sleep_for(interval)) {
    is_over = has_ended(child);
    if (output_bytes(stem) > limits.output_megabytes << megabyte_shift) {
      return format("wrote more than {} MB of output and events", limits.output_megabytes);
    }
    if (resident_bytes(child) > limits.memory_megabytes << megabyte_shift) {
      return format("used more than {} MB of memory", limits.memory_megabytes);
    }
    if (!is_over && (processor_time(child) >= limits.time || Clock::now() > deadline)) {
      return format("ran for more than {} s", limits.time.count());
    }
  }
  return "";
}

}  // namespace

std::string Ending::explanation() const {
  constexpr size_t longest = 1000;
  if (!passed_limit.empty()) return format("It {}.", passed_limit);
  if (errors.empty()) return format("It ended with status {}.", status);
  return trimmed(errors.substr(0, longest));
}

Ending run_limited(const std::vector<std::string>& command, const fs::path& stem,
                   const Limits& limits) {
  empty_outputs(stem);
  const pid_t child = spawn(command, stem);
  Ending ending{.passed_limit = watch(child, stem, limits)};
  kill(-child, SIGKILL);
  ending.status = wait_for_status(child);
  if (!ending.passed_limit.empty()) {
    ending.status = std::max(ending.status, EXIT_FAILURE);
    empty_outputs(stem);
  }
  write_file(stem.native() + ".status", std::to_string(ending.status));
  ending.output = read_whole_file(stem.native() + ".out").value_or("");
  ending.errors = read_whole_file(stem.native() + ".err").value_or("");
  return ending;
}

Ending leave_failure(const fs::path& stem, const std::string& reason) {
  empty_outputs(stem);
  write_file(stem.native() + ".status", std::to_string(EXIT_FAILURE));
  return {.status = EXIT_FAILURE, .errors = reason};
}

const Jdk& chosen_jdk() {
  try {
    static const Jdk jdk = find_jdk(JdkSearch::of_this_process());
    return jdk;
  } catch (const StartupError& error) {
    throw Error(error.message);
  }
}

}  // namespace cortado::lab
