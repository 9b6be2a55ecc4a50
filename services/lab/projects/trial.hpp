// One seeded run of one test, and why it failed if it did.
//
// What the VM prints is the student's to choose, so it never decides. A run passes only if the
// referee's verdict file says that the VM came to its end with no fault, and the status is 0.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "services/lab/classroom/limited_run.hpp"
#include "services/lab/projects/project.hpp"

namespace cortado::lab {

// A VM, and what it is to run.
struct Rig {
  const Project& project;
  const Files& classes;
  std::filesystem::path executable;
  Limits limits;
};

struct Trial {
  std::string failure;  // empty if it passed
  bool ran_out_of_memory = false;
  std::string statistics;  // as JSON
};

// The test's run, as `step` can have it too: all but the seed. `more_flags` override the test's
// own.
std::vector<std::string> arguments_of(const Project& project, const ProjectTest& test,
                                      const std::vector<std::string>& more_flags,
                                      const std::filesystem::path& classes);

Trial run_trial(const Rig& rig, const ProjectTest& test, int64_t seed,
                const std::vector<std::string>& more_flags);

}  // namespace cortado::lab
