// The files that the classroom reads and writes. Each function throws Error if it fails.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "services/common/java/compile_cache.hpp"
#include "services/lab/classroom/problem.hpp"
#include "vm/base/os/file_descriptor.hpp"

namespace cortado::lab {

// Refuses pipes, devices and large files, any of which could hold up the marking of a class.
std::string read_small_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view text);
// Makes the folders that the names need.
void write_files(const std::filesystem::path& folder, const Files& files);
// Writes all of the files or, if that would replace one, none.
void hand_out(const Files& files, const std::filesystem::path& folder);
// Says on stdout what it did.
void replace_keeping_copy(const std::filesystem::path& file, const std::string& text);
// At most that many bytes. Empty if the file cannot be read.
std::string read_start_of(const std::filesystem::path& path, int64_t most_bytes);
// Everything under `folder`, by its path from there, with `prefix` in front.
Files read_tree(const std::filesystem::path& folder, const std::string& prefix = "");
// The .java files directly in a folder.
Files read_sources(const std::filesystem::path& folder);

// The media type, such as image/png, that the name's ending stands for. Empty if it is no picture.
std::string picture_type(const std::filesystem::path& name);

// An empty folder that is removed with the object.
ProgramFolder scratch_folder();

// Unlike a pipe, it can be written to without the risk of SIGPIPE.
std::pair<FileDescriptor, FileDescriptor> make_socket_pair();

// The installed samples/, which holds labs/.
std::filesystem::path samples_folder();

}  // namespace cortado::lab
