// Each job has a thread of ours, which starts it, watches it and clears up after it:
//
//   the thread                            the job
//   starts it                        -->  [bubblewrap sets up]  a shell says "ready", and waits
//   learns its id from that message  <--
//   fills its folder, sets limits    -->  the shell becomes the command
//   measures it until it ends, or passes a limit and is killed
//   takes the files out
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <ctime>

#include "services/common/child_process.hpp"
#include "services/common/text.hpp"
#include "services/common/user_cache.hpp"
#include "services/lab/classroom/confinement.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/limited_run.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"
#include "vm/base/function_ref.hpp"
#include "vm/base/os/installation.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using Words = std::vector<std::string>;

constexpr int megabyte_shift = 20;
constexpr int64_t most_threads = 256;
constexpr int64_t most_open_files = 512;
constexpr int64_t most_files = 10'000;
constexpr int64_t page_bytes = 4096;

std::string path_of(int descriptor) { return format("/proc/self/fd/{}", descriptor); }

// The VM starts in half the time with its boot image. A confined one must not see the user's cache,
// so it gets a copy of an image that was made for the purpose.
const Files& boot_image() {
  static const Files files = run_limited({.command = {vm_executable(), "-version"},
                                          .wanted = {".cache"},
                                          .environment = {"XDG_CACHE_HOME=/proc/self/cwd/.cache"}},
                                         {.time = std::chrono::minutes(1)})
                                 .files;
  return files;
}

// Returns the id of the sender, as we number processes; 0 if the other end has closed.
pid_t receive_ready(const FileDescriptor& socket) {
  char letter = 0;
  iovec data{&letter, 1};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(ucred))] = {};
  msghdr message{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
  if (TEMP_FAILURE_RETRY(recvmsg(socket.get(), &message, 0)) != 1) return 0;
  ucred sender{};
  std::memcpy(&sender, CMSG_DATA(reinterpret_cast<cmsghdr*>(control)), sizeof sender);
  return sender.pid;
}

// Page tables count too. The first thread may have ended, and then only the others have figures.
int64_t memory_bytes(pid_t program) {
  std::error_code gone;
  for (fs::directory_iterator thread(format("/proc/{}/task", program), gone), end; thread != end;
       thread.increment(gone)) {
    const std::string status = read_whole_file(thread->path() / "status").value_or("");
    int64_t kilobytes = 0;
    for (const std::string_view field : {"\nVmRSS:", "\nVmPTE:", "\nVmSwap:"}) {
      const size_t at = status.find(field);
      if (at != std::string::npos)
        kilobytes += std::strtol(&status[at + field.size()], nullptr, 10);
    }
    if (kilobytes > 0) return kilobytes * 1024;
  }
  return 0;
}

std::chrono::nanoseconds processor_time(pid_t program) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(program, &clock) == 0) clock_gettime(clock, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

// Links are never followed: we would follow them with our own rights, in our own view of the files.
void for_each_file(const fs::path& folder, FunctionRef<void(const fs::path&, int64_t)> visit) {
  std::error_code unreadable;
  for (fs::recursive_directory_iterator entry(folder, unreadable), end; entry != end;
       entry.increment(unreadable)) {
    struct stat status {};
    if (lstat(entry->path().c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
      visit(entry->path(), status.st_size);
    }
  }
}

// At first bubblewrap's child waits for a word from its parent, and for ever if the parent has died
// with us. So bubblewrap starts in the group of a shell, which kills that group if we hang up.
class StartGuard {
 public:
  StartGuard() {
    FileDescriptor its_end;
    std::tie(our_end_, its_end) = make_socket_pair();
    shell_ = start_process({.command = {"/bin/sh", "-c", "read -r _; kill -s KILL 0"},
                            .descriptors = {its_end.get()},
                            .has_own_group = true,
                            .inherits_no_others = true});
    if (shell_ < 0) throw Error(format("Could not start /bin/sh: {}.", last_os_error()));
  }
  ~StartGuard() {
    kill(shell_, SIGKILL);
    wait_for_status(shell_);
  }

  pid_t group() const { return shell_; }

 private:
  FileDescriptor our_end_;
  pid_t shell_ = 0;
};

class Supervisor {
 public:
  Supervisor(Job job, const Limits& limits) : job_(std::move(job)), limits_(limits) {}
  ~Supervisor() {
    if (child_ > 0) end();
  }

  // Returns a pidfd of the program.
  FileDescriptor start(std::vector<int> descriptors) {
    if (limits_.is_confined) job_.files.insert(boot_image().begin(), boot_image().end());
    if (!limits_.is_confined) scratch_ = scratch_folder();
    for (const int descriptor : descriptors) streams_.emplace_back(dup_of(descriptor));

    auto [our_end, its_end] = make_socket_pair();
    const int yes = 1;
    setsockopt(our_end.get(), SOL_SOCKET, SO_PASSCRED, &yes, sizeof yes);
    std::optional<StartGuard> guard;
    if (limits_.is_confined) group_ = guard.emplace().group();
    spawn(std::move(descriptors), std::move(its_end));
    program_id_ = receive_ready(our_end);
    if (program_id_ == 0) throw Error(why_not_started());
    program_ = FileDescriptor(static_cast<int>(syscall(SYS_pidfd_open, program_id_, 0)));
    folder_ = FileDescriptor(open(format("/proc/{}/cwd", program_id_).c_str(), O_CLOEXEC));
    if (!program_ || !folder_) throw Error(format("Could not watch a job: {}.", last_os_error()));
    // Our copy of a pipe would keep its reader from seeing the end.
    std::erase_if(streams_,
                  [](const FileDescriptor& each) { return !is_file(path_of(each.get())); });

    fill_folder();
    set_limits();
    send(our_end.get(), "\n", 1, MSG_NOSIGNAL);
    return dup_of(program_.get());
  }

  Ending finish() {
    Ending ending{.passed_limit = watch()};
    ending.status = std::max(end(), ending.passed_limit.empty() ? 0 : EXIT_FAILURE);
    ending.files = wanted_files();
    return ending;
  }

 private:
  static FileDescriptor dup_of(int descriptor) {
    return FileDescriptor(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
  }

  fs::path folder() const { return path_of(folder_.get()) + "/"; }
  int64_t most_output() const { return limits_.output_megabytes << megabyte_shift; }

  // A little more than the limit, so that we see it passed before the job sees a full disk.
  int64_t folder_capacity() const {
    int64_t bytes = most_output() + (1 << megabyte_shift);
    for (const auto& file : job_.files) bytes += std::ssize(file.second) + page_bytes;
    return bytes;
  }

  Words environment() const {
    Words variables = job_.environment;
    const fs::path cache = limits_.is_confined ? fs::path(Confinement::folder) / ".cache/cortado/"
                                               : user_cache_folder("").value_or("");
    for (const std::string& usual :
         {"JAVA_HOME=" + chosen_jdk().home, std::string("LC_ALL=C.UTF-8"),
          "PATH=" + (limits_.is_confined ? "" : environment_variable("PATH") + ":") +
              "/usr/bin:/bin",
          "XDG_CACHE_HOME=" + cache.parent_path().parent_path().native()}) {
      variables.insert(variables.begin(), usual);  // the shell keeps the last of each name
    }
    return variables;
  }

  void spawn(std::vector<int> descriptors, FileDescriptor socket) {
    const size_t first_of_ours = descriptors.size();
    descriptors.push_back(socket.get());
    Confinement confinement;
    Words words;
    const auto add = [&](const Words& more) {
      words.insert(words.end(), more.begin(), more.end());
    };
    if (limits_.is_confined) add(confinement.prefix(job_, folder_capacity(), descriptors));
    std::string script = format("echo >&{0} && read -r _ <&{0} && exec \"$@\"", first_of_ours);
    // The program gets only its own descriptors. Bubblewrap leaves one of the others open.
    for (size_t number = first_of_ours; number < descriptors.size(); number++) {
      script += format(" {}>&-", number);
    }
    add({"/bin/sh", "-c", script, "cortado-lab"});
    if (limits_.is_confined) add(Confinement::dropping_root());
    add(job_.command);
    child_ = start_process({.command = words,
                            .environment = environment(),
                            .descriptors = descriptors,
                            .folder = scratch_ ? scratch_->path() : "/",
                            .has_own_group = group_ == 0,
                            .dies_with_this_thread = true,
                            .inherits_no_others = true,
                            .group_to_join = group_});
    if (child_ < 0) throw Error(format("Could not start {}: {}.", words[0], last_os_error()));
    if (group_ == 0) group_ = child_;
    confinement.map_users();
  }

  std::string why_not_started() {
    const int status = end();
    const std::string errors = path_of(streams_.at(STDERR_FILENO).get());
    return Ending{.status = status,
                  .errors = is_file(errors) ? read_whole_file(errors).value_or("") : ""}
        .explanation();
  }

  void fill_folder() {
    write_files(folder(), job_.files);
    if (limits_.is_confined) {
      chmod((folder() / ".cache/cortado/boot").c_str(), S_IRWXU);
      Confinement::hand_over(folder());
    }
    bytes_at_start_ = usage().bytes;
  }

  // The kernel's limits are the backstop, and all that holds the processes that a tool starts.
  void set_limits() const {
    const auto lower = [&](auto resource, rlim_t most) {
      rlimit limit{};
      prlimit(program_id_, resource, nullptr, &limit);
      limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
      if (prlimit(program_id_, resource, &limit, nullptr) == 0) return;
      throw Error(format("Could not set a job's limits: {}.", last_os_error()));
    };
    lower(RLIMIT_CORE, 0);
    lower(RLIMIT_CPU, limits_.time.count() + 1);
    if (job_.starts_processes) lower(RLIMIT_AS, limits_.memory_megabytes << megabyte_shift);
    if (limits_.niceness != 0) setpriority(PRIO_PROCESS, program_id_, limits_.niceness);
    if (!limits_.is_confined) return;
    // A confined job is a session of its own, and most kernels share the processors by session.
    write_whole_file(format("/proc/{}/autogroup", program_id_), std::to_string(limits_.niceness));
    lower(RLIMIT_NOFILE, most_open_files);
    // Set inside the job's own user namespace, it counts only the threads in there.
    lower(RLIMIT_NPROC, most_threads);
    // If the machine runs out of memory all the same, the job goes first.
    write_whole_file(format("/proc/{}/oom_score_adj", program_id_), "1000");
  }

  struct Usage {
    int64_t bytes = 0;
    int64_t files = 0;
  };

  Usage usage() const {
    Usage used;
    if (struct statvfs disk{}; limits_.is_confined && fstatvfs(folder_.get(), &disk) == 0) {
      used = {static_cast<int64_t>((disk.f_blocks - disk.f_bfree) * disk.f_frsize),
              static_cast<int64_t>(disk.f_files - disk.f_ffree)};
    } else {
      for_each_file(folder(), [&](const fs::path&, int64_t size) {
        used = {used.bytes + size, used.files + 1};
      });
    }
    for (const FileDescriptor& stream : streams_) {
      if (struct stat status{}; fstat(stream.get(), &status) == 0) used.bytes += status.st_size;
    }
    return used;
  }

  // Waits until the program ends or passes a limit, and says which limit.
  std::string watch() const {
    // A busy machine must cost nobody marks, so the wall clock is only for code that waits for
    // ever.
    constexpr int patience = 5;
    const Clock::time_point deadline = Clock::now() + patience * limits_.time;
    const int interval_millis = job_.may_wait ? 50 : 10;
    std::chrono::nanoseconds measured_at(-1);
    for (bool is_over = false; !is_over;) {
      pollfd program{program_.get(), POLLIN};
      is_over = poll(&program, 1, interval_millis) > 0;
      const std::chrono::nanoseconds time = processor_time(program_id_);
      if (!is_over && (time >= limits_.time || (!job_.may_wait && Clock::now() > deadline))) {
        return format("ran for more than {} s", limits_.time.count());
      }
      // A stepped VM mostly waits, and a class has eighty of them.
      if (std::exchange(measured_at, time) == time && job_.may_wait) continue;
      const Usage used = usage();
      if (used.bytes - bytes_at_start_ > most_output()) {
        return format("wrote more than {} MB of output and events", limits_.output_megabytes);
      }
      if (used.files > most_files) return format("made more than {} files", most_files);
      if (memory_bytes(program_id_) > limits_.memory_megabytes << megabyte_shift) {
        return format("used more than {} MB of memory", limits_.memory_megabytes);
      }
    }
    return "";
  }

  // Ends all that is left of the job, and gives its status.
  int end() {
    // bubblewrap passes on the program's status, and takes the whole namespace with it when it
    // goes.
    if (program_) syscall(SYS_pidfd_send_signal, program_.get(), SIGKILL, nullptr, 0);
    if (!program_ || !limits_.is_confined) kill(-group_, SIGKILL);
    return wait_for_status(std::exchange(child_, 0));
  }

  Files wanted_files() const {
    Files files;
    int64_t room = folder_capacity();  // a file with holes is larger than the disk that holds it
    for_each_file(folder(), [&](const fs::path& path, int64_t size) {
      const std::string name = path.native().substr(folder().native().size());
      const bool is_wanted = std::ranges::any_of(job_.wanted, [&](const std::string& wanted) {
        return name == wanted || name.starts_with(wanted + "/");
      });
      if (is_wanted && (room -= size) >= 0) files[name] = read_start_of(path, size);
    });
    return files;
  }

  Job job_;
  const Limits limits_;
  std::optional<ProgramFolder> scratch_;
  std::vector<FileDescriptor> streams_;  // those of its descriptors that are files, and can grow
  pid_t child_ = 0;                      // bubblewrap, or else the program itself
  pid_t group_ = 0;
  pid_t program_id_ = 0;
  FileDescriptor program_;
  FileDescriptor folder_;  // keeps a confined job's disk in being after the job has ended
  int64_t bytes_at_start_ = 0;
};

}  // namespace

std::string Ending::explanation() const {
  constexpr size_t longest = 1000;
  if (!passed_limit.empty()) return format("It {}.", passed_limit);
  if (errors.empty()) return format("It ended with status {}.", status);
  return trimmed(errors.substr(0, longest));
}

// The job dies with the thread that starts it, which therefore has to be the one that outlives it.
LimitedProcess::LimitedProcess(const Job& job, const Limits& limits,
                               const std::vector<int>& descriptors) {
  std::promise<FileDescriptor> started;
  std::future<FileDescriptor> program = started.get_future();
  ending_ = std::async(std::launch::async, [&, started = std::move(started)]() mutable {
    Supervisor supervisor(job, limits);
    try {
      started.set_value(supervisor.start(descriptors));
    } catch (...) {
      started.set_exception(std::current_exception());
      return Ending();
    }
    return supervisor.finish();
  });
  program_ = program.get();
}

LimitedProcess::~LimitedProcess() {
  signal(SIGKILL);
  ending_.wait();
}

const Ending& LimitedProcess::ending_within(std::chrono::seconds patience) const {
  if (ending_.wait_for(patience) == std::future_status::timeout) signal(SIGKILL);
  return ending();
}

void LimitedProcess::signal(int number) const {
  syscall(SYS_pidfd_send_signal, program_.get(), number, nullptr, 0);
}

Ending run_limited(const Job& job, const Limits& limits) {
  const FileDescriptor in(memfd_create("input", MFD_CLOEXEC));
  write_file(path_of(in.get()), job.input);
  const FileDescriptor out(memfd_create("output", MFD_CLOEXEC));
  const FileDescriptor err(memfd_create("errors", MFD_CLOEXEC));
  Supervisor supervisor(job, limits);
  supervisor.start({in.get(), out.get(), err.get()});
  Ending ending = supervisor.finish();
  ending.output = read_start_of(path_of(out.get()), limits.output_megabytes << megabyte_shift);
  ending.errors = read_start_of(path_of(err.get()), limits.output_megabytes << megabyte_shift);
  return ending;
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
