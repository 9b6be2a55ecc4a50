// Running code that may never end, eat the machine's memory, fill its disk, or mean harm.
//
// A job gets a new, private folder. Files go in before it starts, and come out after it has ended:
//
//   Job::files --> [ the folder, where the command runs ] --> Ending::files
//
// Any job is held to its limits, which is enough for mistakes. Other people's code is also
// confined (confinement.hpp). The command is the same either way, so give it relative paths for
// what is in the folder.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <future>
#include <string>
#include <vector>

#include "services/common/java/jdk_locator.hpp"
#include "services/lab/classroom/problem.hpp"
#include "vm/base/os/file_descriptor.hpp"

namespace cortado::lab {

struct Limits {
  std::chrono::seconds time{20};    // of the processor
  int64_t memory_megabytes = 1024;  // resident
  int64_t output_megabytes = 32;    // what it prints, and what it adds to its folder
  bool is_confined = false;
  int niceness = 0;  // up to 19, for work that must not slow what somebody is waiting for
};

struct Job {
  std::vector<std::string> command;  // its first word is a path, or a program on PATH such as g++
  Files files;                       // by path in the folder
  std::vector<std::string> wanted;   // the files and subfolders to take out
  std::string input;                 // for run_limited
  // Confined, it sees these too, read-only and at the same paths. The user "nobody" must be able to
  // read them, but need not be able to reach them.
  std::vector<std::filesystem::path> readable;
  // NAME=VALUE. It inherits none, and gets a JAVA_HOME, a PATH and a fixed locale.
  std::vector<std::string> environment;
  // For a tool such as g++, and never for a student's program. The limits on time and memory then
  // hold for each process.
  bool starts_processes = false;
  // For a stepped VM, which waits for its user: only the processor's time counts.
  bool may_wait = false;
};

struct Ending {
  int status = 0;            // as a shell gives it
  std::string passed_limit;  // "ran for more than 20 s", if it was stopped
  std::string output;
  std::string errors;
  Files files;  // the regular ones among those wanted

  // For a message: the limit, or else the start of what it printed as errors.
  std::string explanation() const;
};

// Runs the job to its end. What it wrote before it passed a limit is kept.
// Any thread may call this. Throws Error if the job cannot be started.
Ending run_limited(const Job& job, const Limits& limits);

// A job that the caller talks to while it runs. It ends with this object, and with this process.
class LimitedProcess {
 public:
  // `descriptors` become the job's 0, 1, 2 and so on, up to 8. It inherits no others. Throws Error.
  LimitedProcess(const Job& job, const Limits& limits, const std::vector<int>& descriptors);
  ~LimitedProcess();

  void signal(int number) const;
  // Waits for the end. It has no output or errors, which went to the descriptors.
  const Ending& ending() const { return ending_.get(); }
  // The same, but kills it if it has not ended by then.
  const Ending& ending_within(std::chrono::seconds patience) const;

 private:
  FileDescriptor program_;  // a pidfd, which unlike an id can never come to mean another process
  std::shared_future<Ending> ending_;
};

// The JDK that cortado would choose. Throws Error, with the remedy, if there is none.
const Jdk& chosen_jdk();

}  // namespace cortado::lab
