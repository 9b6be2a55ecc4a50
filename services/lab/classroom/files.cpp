#include "services/lab/classroom/files.hpp"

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

Files read_sources(const fs::path& folder) {
  Files sources;
  for (const fs::path& file : sorted_files_in(folder)) {
    if (file.extension() == ".java") sources[file.filename()] = read_small_file(file);
  }
  return sources;
}

ProgramFolder scratch_folder() {
  const fs::path parent = absolute(fs::temp_directory_path());
  std::optional<ProgramFolder> folder = ProgramFolder::create_in(parent);
  if (folder) return std::move(*folder);
  throw Error(format("Cannot make a folder in {}: {}. Set TMPDIR to a folder that you can write.",
                     parent.native(), last_os_error()));
}

fs::path samples_folder() {
  return vm_executable().parent_path().parent_path() / "share/cortado/samples";
}

}  // namespace cortado::lab
