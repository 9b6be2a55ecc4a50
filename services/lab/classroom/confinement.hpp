// Keeping other people's code away from the marks, the solvers, the network and each other.
//
//   what it could try            what stops it
//   read or write our files      it sees only the system's programs and libraries, the JDK and the
//                                VM, all read-only, and a /tmp of its own, in memory
//   connect to anything          a network of its own, with nothing on it
//   signal or trace a process    process ids of its own
//   start processes, or keep     a seccomp filter
//   memory that is not counted
//   start threads for ever       the kernel's limit, which root is exempt from: so it is never root
//
// bubblewrap makes the namespaces. It sets no limits: limited_run.hpp does, and is the way in.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "services/lab/classroom/limited_run.hpp"
#include "services/lab/common/subcommand.hpp"

namespace cortado::lab {

// Tries it, and throws an Error that says why this machine cannot confine code, and what to do.
void require_confinement();

// For each subcommand that runs other people's code.
Option unconfined_option();

// The steps of starting one job under bubblewrap, in their order.
class Confinement {
 public:
  // As the job sees it.
  static constexpr const char* folder = "/tmp/job";

  // The words that go before the command. Adds bubblewrap's own to `descriptors`.
  std::vector<std::string> prefix(const Job& job, int64_t folder_bytes,
                                  std::vector<int>& descriptors);
  // Call it once bubblewrap has been started.
  void map_users();
  // Makes what we have put in the folder the job's own. `place` is the folder as we reach it.
  static void hand_over(const std::filesystem::path& place);
  // The words that go right before the job's command.
  static std::vector<std::string> dropping_root();

 private:
  FileDescriptor filter_;
  FileDescriptor our_end_;
  FileDescriptor its_end_;
};

}  // namespace cortado::lab
