#include "services/lab/projects/student_vm.hpp"

#include "services/common/text.hpp"
#include "services/common/user_cache.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_cached = 4;
constexpr int not_found_status = 127;

Ending run_compiler(const Project& project, const std::string& text, const Limits& limits) {
  const fs::path script = kit_folder() / "build-vm";
  if (!is_file(script))
    throw Error(format("{} is missing. Install cortado again.", script.native()));
  Ending ending = run_limited({.command = {script, project.file, "cortado", project.source},
                               .files = {{project.file, text}},
                               .wanted = {"cortado"},
                               .readable = {kit_folder()},
                               .starts_processes = true},
                              {.time = std::chrono::seconds(30),
                               .memory_megabytes = 2048,
                               .output_megabytes = 256,
                               .is_confined = limits.is_confined,
                               .niceness = limits.niceness});
  if (ending.status == not_found_status) {
    throw Error(
        "Projects need the C++ compiler g++, version 12 or newer. Install the package g++.");
  }
  return ending;
}

// The kit's own path says nothing, and would hide the header's name.
std::string messages_of(const Ending& ending) {
  constexpr size_t longest = 8000;
  if (!ending.passed_limit.empty()) return format("The compiler {}.\n", ending.passed_limit);
  const std::string text = replaced(ending.errors, kit_folder().native() + "/include/", "");
  return text.size() <= longest ? text : text.substr(0, text.rfind('\n', longest)) + "\n...\n";
}

// It has the shape of an installation, and whoever runs confined code must be able to read it.
void lay_out(const fs::path& folder, const std::string& executable, const std::string& messages) {
  Files files = {{"bin/cortado", executable}, {"messages", messages}};
  for (const std::string jar : {"cortado.jar", "cortado-javac.jar"}) {
    files["lib/" + jar] = read_small_file(fs::path(cortado_jar()).replace_filename(jar));
  }
  write_files(folder, files);
  using enum fs::perms;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    permissions(entry.path(), owner_all | group_read | group_exec | others_read | others_exec);
  }
}

void drop_oldest(const fs::path& cache) {
  const std::vector<fs::path> entries = newest_first(cache);
  for (size_t i = most_cached; i < entries.size(); i++) remove_unless_in_use(entries[i]);
}

}  // namespace

StudentVm build_vm(const Project& project, const std::string& text, const Limits& limits) {
  std::optional<fs::path> cache = limits.is_confined ? std::nullopt : user_cache_folder("vms");
  if (cache && !make_private_folder(*cache)) cache.reset();
  const std::string key = digest(format("{} {} {} {}\n{}", kit_folder().native(),
                                        change_time(kit_folder() / "objects/list"), project.source,
                                        project.file, text));
  const auto share = [](ProgramFolder& folder) {
    return std::make_shared<const ProgramFolder>(std::move(folder));
  };
  if (cache && is_file(*cache / key / "bin/cortado")) {
    if (std::optional<ProgramFolder> found = ProgramFolder::open(*cache / key)) {
      return {share(*found), read_small_file(*cache / key / "messages")};
    }
  }

  Ending ending = run_compiler(project, text, limits);
  if (ending.status != 0) return {.messages = messages_of(ending)};
  std::optional<ProgramFolder> folder = cache ? ProgramFolder::create_in(*cache) : std::nullopt;
  if (!folder) folder = scratch_folder();
  lay_out(folder->path(), ending.files["cortado"], messages_of(ending));
  if (cache) {
    folder->try_to_keep_as(*cache / key);
    drop_oldest(*cache);
  }
  return {share(*folder), messages_of(ending)};
}

fs::path kit_folder() { return fs::path(cortado_jar()).replace_filename("cortado-kit"); }

fs::path source_folder() { return samples_folder().replace_filename("source"); }

}  // namespace cortado::lab
