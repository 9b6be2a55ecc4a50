#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <memory>

#include "services/common/text.hpp"
#include "services/lab/classroom/confinement.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

constexpr uid_t nobody = 65'534;

// Not /usr/share or /usr/local, where the labs' solvers are installed.
constexpr const char* system_paths[] = {"/usr/bin",     "/usr/lib",     "/usr/lib64",
                                        "/usr/libexec", "/usr/include", "/bin",
                                        "/lib",         "/lib64",       "/etc/ld.so.cache"};

// Some open up parts of the kernel that no program of ours needs. The others would hold memory that
// is not counted as resident.
constexpr const char* forbidden_calls[] = {
    "unshare", "setns",   "mount",       "ptrace",         "bpf",          "perf_event_open",
    "keyctl",  "add_key", "request_key", "io_uring_setup", "shmget",       "userfaultfd",
    "msgget",  "semget",  "mq_open",     "memfd_create",   "memfd_secret", "fallocate",
    "clone3",  // a filter cannot read its flags, and glibc goes on to use clone
};

bool is_root() { return geteuid() == 0; }

FileDescriptor make_filter(bool may_start_processes) {
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                 seccomp_release);
  bool is_whole = filter != nullptr;
  const auto forbid = [&](const char* call, int error, std::vector<scmp_arg_cmp> when = {}) {
    is_whole &=
        seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(error),
                               seccomp_syscall_resolve_name(call), when.size(), when.data()) == 0;
  };
  for (const char* call : forbidden_calls) forbid(call, ENOSYS);
  constexpr int shared_memory = MAP_SHARED | MAP_ANONYMOUS;
  forbid("mmap", EPERM, {{3, SCMP_CMP_MASKED_EQ, shared_memory, shared_memory}});
  // Some of the rarer families, such as a virtual machine's link to its host, have no namespaces.
  forbid("socket", EAFNOSUPPORT, {{0, SCMP_CMP_GT, AF_INET6, 0}});
  forbid("clone", EPERM, {{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER}});
  if (!may_start_processes) {
    forbid("fork", EPERM);
    forbid("vfork", EPERM);
    forbid("clone", EPERM, {{0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0}});
  }
  FileDescriptor file(memfd_create("filter", MFD_CLOEXEC));
  if (!is_whole || seccomp_export_bpf(filter.get(), file.get()) != 0) {
    throw Error("Could not make the filter for system calls. It needs libseccomp 2.5.2 or newer.");
  }
  lseek(file.get(), 0, SEEK_SET);
  return file;
}

std::vector<fs::path> visible_paths(const Job& job) {
  std::vector<fs::path> paths(std::begin(system_paths), std::end(system_paths));
  // A distribution's JDK has links to its settings, in a folder such as /etc/java-17-openjdk.
  for (const fs::path& path : sorted_files_in("/etc")) {
    if (path.filename().native().starts_with("java")) paths.push_back(path);
  }
  const fs::path jar = cortado_jar();
  paths.insert(paths.end(),
               {chosen_jdk().home, vm_executable(), jar, jar.parent_path() / "cortado-javac.jar"});
  paths.insert(paths.end(), job.readable.begin(), job.readable.end());
  return paths;
}

Words view_of_files(const Job& job, int64_t folder_bytes) {
  Words words = {"--perms", "1777",
                 "--size",  std::to_string(folder_bytes),
                 "--tmpfs", "/tmp",
                 "--dir",   Confinement::folder,
                 "--chdir", Confinement::folder,
                 "--proc",  "/proc"};
  for (const char* device : {"/dev/null", "/dev/random", "/dev/urandom"}) {
    words.insert(words.end(), {"--dir", "/dev", "--dev-bind", device, device});
  }
  const fs::path samples = weakly_canonical(samples_folder());
  bool shows_samples = false;
  for (const fs::path& path : visible_paths(job)) {
    // Left to itself, bubblewrap would close the folders on the way to all but their owner.
    words.insert(words.end(), {"--dir", path.parent_path(), "--ro-bind-try", path, path});
    shows_samples |= samples.native().starts_with(path.native() + "/");
  }
  if (shows_samples) words.insert(words.end(), {"--tmpfs", samples, "--remount-ro", samples});
  words.insert(words.end(), {"--remount-ro", "/"});
  return words;
}

}  // namespace

Words Confinement::prefix(const Job& job, int64_t folder_bytes, std::vector<int>& descriptors) {
  const auto pass = [&](const FileDescriptor& descriptor) {
    descriptors.push_back(descriptor.get());
    return std::to_string(descriptors.size() - 1);
  };
  filter_ = make_filter(job.starts_processes);
  Words words = {"/usr/bin/bwrap", "--unshare-all", "--unshare-user", "--die-with-parent",
                 "--new-session",  "--seccomp",     pass(filter_)};
  if (is_root()) {
    // Root sets up the view, since nobody may not be able to reach the VM. Then it steps down.
    std::tie(our_end_, its_end_) = make_socket_pair();
    words.insert(words.end(),
                 {"--info-fd", pass(its_end_), "--userns-block-fd", pass(its_end_), "--cap-drop",
                  "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"});
  }
  const Words view = view_of_files(job, folder_bytes);
  words.insert(words.end(), view.begin(), view.end());
  return words;
}

// By itself bubblewrap gives the namespace one user, who would be root under another name.
void Confinement::map_users() {
  if (!our_end_) return;
  its_end_ = FileDescriptor();
  std::string info;
  for (char letter = 0; letter != '}'; info += letter) {
    if (TEMP_FAILURE_RETRY(read(our_end_.get(), &letter, 1)) != 1) return;  // it has said why
  }
  const int64_t child = number_at(from_text(info), "child-pid");
  for (const char* map : {"uid_map", "gid_map"}) {
    write_file(format("/proc/{}/{}", child, map), format("0 0 {}\n", nobody + 1));
  }
  send(our_end_.get(), "\n", 1, MSG_NOSIGNAL);
  our_end_ = FileDescriptor();
}

void Confinement::hand_over(const fs::path& place) {
  if (!is_root()) return;
  bool is_done = chown(place.c_str(), nobody, nobody) == 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(place)) {
    is_done &= chown(entry.path().c_str(), nobody, nobody) == 0;
  }
  if (!is_done) throw Error(format("Could not give a folder to nobody: {}.", last_os_error()));
}

Words Confinement::dropping_root() {
  if (!is_root()) return {};
  return {"setpriv", format("--reuid={}", nobody), format("--regid={}", nobody), "--clear-groups",
          "--inh-caps=-all"};
}

void require_confinement() {
  std::string trouble;
  try {
    const Ending ending = run_limited({.command = {vm_executable(), "--help"}},
                                      {.time = std::chrono::minutes(1), .is_confined = true});
    if (ending.status == 0) return;
    trouble = ending.explanation();
  } catch (const Error& error) {
    trouble = error.what();
  }
  throw Error(format(
      "Students' code cannot be confined here. {}\nInstall the package bubblewrap, and allow user "
      "namespaces. In a container that you will throw away, give --unconfined instead.",
      trouble));
}

Option unconfined_option() {
  return {"--unconfined", "",
          "Give students' code all your rights. Only for a container that you will throw away"};
}

}  // namespace cortado::lab
