// Inside a lab's folder, `step`, `view` and `export` need no program: the run is the lab's.
#pragma once

#include <optional>

#include "services/lab/run_options.hpp"

namespace cortado::lab {

// Nothing if the current folder is no lab's, or if the command line names a program of its own.
// Throws Error.
std::optional<RunOptions> lab_run_options(const Invocation& invocation);

}  // namespace cortado::lab
