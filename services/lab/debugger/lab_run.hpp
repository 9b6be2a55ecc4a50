// Inside a lab's folder, `step`, `view` and `export` need no program: the run is the lab's.
// Inside a project's, they use the student's VM.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "services/lab/debugger/run_options.hpp"

namespace cortado::lab {

// Nothing if the current folder is no lab's, or if the command line names a program of its own.
// Throws Error.
std::optional<RunOptions> lab_run_options(const Invocation& invocation);

// The `break` commands that the folder's handout shows. The questions are about those places, and
// nobody can add a stop to an exported run.
std::set<std::string> handout_breakpoints();

}  // namespace cortado::lab
