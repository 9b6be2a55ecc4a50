// The files that the classroom reads and writes. Each function throws Error if it fails.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "services/common/java/compile_cache.hpp"
#include "services/lab/classroom/problem.hpp"

namespace cortado::lab {

// Refuses pipes, devices and large files, any of which could hold up the marking of a class.
std::string read_small_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view text);
// The .java files directly in a folder.
Files read_sources(const std::filesystem::path& folder);

// An empty folder that is removed with the object.
ProgramFolder scratch_folder();

// The installed samples/, which holds labs/.
std::filesystem::path samples_folder();

}  // namespace cortado::lab
