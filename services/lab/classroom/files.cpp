#include "services/lab/classroom/files.hpp"

#include <sys/socket.h>

#include <fstream>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"

namespace cortado::lab {

namespace fs = std::filesystem;

std::string read_small_file(const fs::path& path) {
  constexpr uintmax_t most_megabytes = 4;
  if (!is_file(path)) throw Error(format("There is no file {}.", path.native()));
  if (file_size(path) > most_megabytes << 20) {
    throw Error(format("{} is larger than the limit of {} MB.", path.native(), most_megabytes));
  }
  std::optional<std::string> text = read_whole_file(path);
  if (!text) throw Error(format("Cannot read {}: {}.", path.native(), last_os_error()));
  return std::move(*text);
}

void write_file(const fs::path& path, std::string_view text) {
  if (write_whole_file(path, text)) return;
  throw Error(format("Cannot write {}: {}.", path.native(), last_os_error()));
}

void write_files(const fs::path& folder, const Files& files) {
  for (const auto& [name, content] : files) {
    std::error_code reported_below;
    create_directories((folder / name).parent_path(), reported_below);
    write_file(folder / name, content);
  }
}

void hand_out(const Files& files, const fs::path& folder) {
  for (const auto& file : files) {
    if (!exists(symlink_status(folder / file.first))) continue;
    throw Error(
        format("{} is there already, so nothing was written. Go on working in that folder, "
               "or name a new one after the lab.",
               (folder / file.first).native()));
  }
  std::error_code error;
  create_directories(folder, error);
  if (error)
    throw Error(format("Cannot make the folder {}: {}.", folder.native(), error.message()));
  write_files(folder, files);
}

void replace_keeping_copy(const fs::path& file, const std::string& text) {
  if (read_whole_file(file) == text) return;
  std::string kept;
  if (exists(file)) {
    fs::path copy = file.native() + ".bak";
    for (int i = 2; exists(symlink_status(copy)); i++) copy = format("{}.bak{}", file.native(), i);
    copy_file(file, copy);
    kept = format(" What it held is now in {}.", copy.filename().native());
  }
  write_file(file, text);
  print(stdout, "Wrote {}.{}\n", file.filename().native(), kept);
}

std::string read_start_of(const fs::path& path, int64_t most_bytes) {
  std::error_code error;
  const uintmax_t size = file_size(path, error);
  std::string content(error ? 0 : std::min<uintmax_t>(size, most_bytes), '\0');
  std::ifstream file(path);
  content.resize(file.read(content.data(), std::ssize(content)).gcount());
  return content;
}

Files read_tree(const fs::path& folder, const std::string& prefix) {
  Files files;
  for (const fs::path& path : sorted_files_in(folder)) {
    const std::string name = prefix + path.filename().native();
    if (is_directory(symlink_status(path))) files.merge(read_tree(path, name + "/"));
    if (is_file(path)) files[name] = read_small_file(path);
  }
  return files;
}

Files read_sources(const fs::path& folder) {
  Files sources;
  for (const fs::path& file : sorted_files_in(folder)) {
    if (file.extension() == ".java") sources[file.filename()] = read_small_file(file);
  }
  return sources;
}

std::string picture_type(const fs::path& name) {
  static const std::map<std::string, std::string> types = {{".png", "png"},   {".jpg", "jpeg"},
                                                           {".jpeg", "jpeg"}, {".gif", "gif"},
                                                           {".webp", "webp"}, {".svg", "svg+xml"}};
  const auto found = types.find(lower_case(name.extension().native()));
  return found == types.end() ? "" : "image/" + found->second;
}

ProgramFolder scratch_folder() {
  const fs::path parent = absolute(fs::temp_directory_path());
  std::optional<ProgramFolder> folder = ProgramFolder::create_in(parent);
  if (folder) return std::move(*folder);
  throw Error(format("Cannot make a folder in {}: {}. Set TMPDIR to a folder that you can write.",
                     parent.native(), last_os_error()));
}

std::pair<FileDescriptor, FileDescriptor> make_socket_pair() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
    throw Error(format("Could not make a socket: {}.", last_os_error()));
  }
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

fs::path samples_folder() {
  return vm_executable().parent_path().parent_path() / "share/cortado/samples";
}

}  // namespace cortado::lab
