// Finding the source of the program's classes. A class file has only the file's name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/lab/debugger/run_options.hpp"

namespace cortado::lab {

// Looks beside every file and in every folder that the command line names, and in the current one.
// `class_name` has slashes.
std::optional<std::string> find_source(const RunOptions& options, const std::string& class_name,
                                       const std::string& file_name);

}  // namespace cortado::lab
