// The files through which a tool and a VM find each other.
//
//   /tmp/hsperfdata_USER/PID   made by the VM as it starts       "I am a JVM"
//   .attach_pidPID             made by a tool, with a SIGQUIT    "please listen"
//   /tmp/.java_pidPID          the VM's socket
//
// Every user can write to /tmp, and process ids come round again. So nothing found there is
// trusted: no symbolic link is followed, owners are checked, and a file is replaced, never written
// into.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cortado::attach {

// An old trigger file was left by a tool that was killed, though a new tool may be using it.
enum class Trigger : uint8_t { None, Old, Fresh };

class Rendezvous {
 public:
  // For this process. The tools look in /tmp, whatever TMPDIR says.
  explicit Rendezvous(std::string folder = "/tmp");

  const std::string& socket_path() const { return socket_path_; }
  const std::string& perf_data_path() const { return perf_data_path_; }

  // Returns false if the user's folder cannot be written, or if someone else could write to it.
  bool publish_perf_data(std::string_view content, bool will_change = false);
  // The content has the same size as before. One thread at a time; it may wait for the disk.
  void update_perf_data(std::string_view content) const;
  Trigger find_trigger() const;
  bool has_socket() const;

  // Removes this process's files, or those of a dead one with the same id. Takes no lock and
  // allocates nothing, so it works after a crash.
  void remove_files() const;

 private:
  int process_id_;
  std::string folder_;
  std::string socket_path_;
  std::string user_folder_;
  std::string perf_data_path_;
  std::span<uint64_t> perf_data_;  // the file, mapped for as long as the process lives
};

}  // namespace cortado::attach
