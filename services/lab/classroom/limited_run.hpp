// Running code that may never end, eat the machine's memory or fill its disk.
//
// The limits guard against mistakes. They are no sandbox: the code has all the rights of its user.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "services/common/java/jdk_locator.hpp"

namespace cortado::lab {

struct Limits {
  std::chrono::seconds time{20};
  int64_t memory_megabytes = 1024;  // resident
  int64_t output_megabytes = 32;    // in all the files of the run
};

struct Ending {
  int status = 0;            // as a shell gives it
  std::string passed_limit;  // "ran for more than 20 s", if it was stopped
  std::string output;
  std::string errors;

  // For a message: the limit, or else the start of what it printed as errors.
  std::string explanation() const;
};

// Runs `command`, whose first word is a path, in the folder that holds `stem`. It gets no input,
// and of the environment only a JAVA_HOME and a fixed locale. It leaves STEM.out, STEM.err and
// STEM.events, the last for the command to fill, and STEM.status. Any thread may call this.
Ending run_limited(const std::vector<std::string>& command, const std::filesystem::path& stem,
                   const Limits& limits);

// Leaves the same files for a run that could not begin.
Ending leave_failure(const std::filesystem::path& stem, const std::string& reason);

// The JDK that cortado would choose. Throws Error, with the remedy, if there is none.
const Jdk& chosen_jdk();

}  // namespace cortado::lab
