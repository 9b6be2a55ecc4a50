#include <fcntl.h>
#include <pwd.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <ctime>
#include <optional>

#include "services/attach/rendezvous.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/file_descriptor.hpp"
#include "vm/base/units.hpp"

namespace cortado::attach {
namespace {

using FileStatus = struct stat;

// A tool gives up, and removes its trigger file, after ten seconds.
constexpr int64_t trigger_lifetime_seconds = 20;

std::string user_name() {
  passwd entry{};
  passwd* found = nullptr;
  char texts[4 * kilobyte];
  getpwuid_r(geteuid(), &entry, texts, sizeof texts, &found);
  return found != nullptr ? found->pw_name : format("{}", geteuid());
}

// `type` is S_IFREG or the like. A symbolic link has a type of its own, so it never passes.
std::optional<FileStatus> own_file(const std::string& path, mode_t type) {
  FileStatus status{};
  if (lstat(path.c_str(), &status) != 0) return std::nullopt;
  if (status.st_uid != geteuid() || (status.st_mode & S_IFMT) != type) return std::nullopt;
  return status;
}

// The answer stays true, because /tmp's sticky bit lets only the owner rename an entry.
bool is_private_folder(const std::string& path) {
  const std::optional<FileStatus> status = own_file(path, S_IFDIR);
  return status && (status->st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

Trigger trigger_in(std::string_view folder, int process_id) {
  const auto status = own_file(format("{}/.attach_pid{}", folder, process_id), S_IFREG);
  if (!status) return Trigger::None;
  const int64_t age = std::time(nullptr) - status->st_mtime;  // real even in a seeded run
  return age < trigger_lifetime_seconds ? Trigger::Fresh : Trigger::Old;
}

}  // namespace

Rendezvous::Rendezvous(std::string folder)
    : process_id_(getpid()),
      folder_(std::move(folder)),
      socket_path_(format("{}/.java_pid{}", folder_, process_id_)),
      user_folder_(format("{}/hsperfdata_{}", folder_, user_name())),
      perf_data_path_(format("{}/{}", user_folder_, process_id_)) {}

bool Rendezvous::publish_perf_data(std::string_view content, bool will_change) {
  mkdir(user_folder_.c_str(), S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH);
  if (!is_private_folder(user_folder_)) return false;

  constexpr int create_anew = O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC;
  const FileDescriptor file(open(perf_data_path_.c_str(), create_anew, S_IRUSR | S_IWUSR));
  if (!file) return false;
  if (write(file.get(), content.data(), content.size()) != std::ssize(content)) {
    unlink(perf_data_path_.c_str());
    return false;
  }
  if (!will_change) return true;
  void* start = mmap(nullptr, content.size(), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  if (start == MAP_FAILED) return true;
  perf_data_ = {static_cast<uint64_t*>(start), content.size() / sizeof(uint64_t)};
  return true;
}

// Word by word, so that a reader never sees half a number.
void Rendezvous::update_perf_data(std::string_view content) const {
  for (uint64_t& word : perf_data_) {
    uint64_t value = 0;
    content.remove_prefix(content.copy(reinterpret_cast<char*>(&value), sizeof value));
    if (word != value) std::atomic_ref(word).store(value, std::memory_order_relaxed);
  }
}

// A tool tries the VM's working directory first.
Trigger Rendezvous::find_trigger() const {
  return std::max(trigger_in(".", process_id_), trigger_in(folder_, process_id_));
}

bool Rendezvous::has_socket() const { return own_file(socket_path_, S_IFSOCK).has_value(); }

void Rendezvous::remove_files() const {
  if (getpid() != process_id_) return;  // a child that native code forked
  unlink(socket_path_.c_str());
  if (is_private_folder(user_folder_)) unlink(perf_data_path_.c_str());
}

}  // namespace cortado::attach
