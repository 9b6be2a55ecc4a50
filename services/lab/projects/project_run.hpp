// Inside a project's folder, `run`, `step`, `view`, `export` and `explore` use the student's VM.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "services/lab/common/subcommand.hpp"

namespace cortado::lab {

struct ProjectRun {
  std::filesystem::path executable;
  std::vector<std::string> vm_arguments;
  std::string title;
  std::string handout;                // in Markdown
  std::shared_ptr<const void> files;  // keeps the VM and the test's classes on disk
};

Option test_option();

// Builds the VM. Nothing if the current folder is no project's. Throws Error.
std::optional<ProjectRun> project_run(const Invocation& invocation);

}  // namespace cortado::lab
