// A stand-in path is a descriptor that is open on a folder, and then the way down from that folder.
#include <fcntl.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <vector>

#include "vm/base/format.hpp"
#include "vm/base/os/file_descriptor.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/stand_in_machine.hpp"

namespace cortado::stand_in_machine {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view path_prefix = "/proc/self/fd/";

// Above those that a process inherits or opens by itself, so the numbers are the same in every run.
// Under a low limit, one with as many digits is the next best: it costs the library the same ticks.
int choose_first_descriptor() {
  constexpr size_t usual = 200;
  constexpr size_t room = 16;
  const size_t limit = machine::open_file_limit();
  if (limit >= usual + room) return usual;
  print(stderr,
        "cortado: warning: under `ulimit -n {}` a seed may give another run than elsewhere. "
        "Raise that limit to 256.\n",
        limit);
  return limit >= 100 + room ? 100 : 10;
}

// A jar's manifest may name others by "../lib/x.jar". The library works that out on the text of the
// path, so the stand-in has to have that many folders in it.
int folders_climbed_by(const std::string& jar) {
  MetadataArena& arena = vm().classes->boot_loader.arena;
  const auto bytes = vm().classes->boot_path->read_from(jar, "META-INF/MANIFEST.MF", arena);
  if (!bytes) return 0;
  std::string manifest(bytes->begin(), bytes->end());
  std::erase_if(manifest, [](char c) { return c == '\r' || c == '\n' || c == ' '; });
  int folders = 0;
  for (std::string up = "../"; manifest.find(up) != std::string::npos; up += "../") folders++;
  return folders;
}

std::vector<std::string>& numbers_in_use() {
  static auto& numbers = *new std::vector<std::string>;
  return numbers;
}

// For each jar's stand-in name, the descriptor that is open on the jar.
std::map<std::string, std::string>& hidden_jars() {
  static auto& jars = *new std::map<std::string, std::string>;
  return jars;
}

// Each call opens a descriptor, which stays open.
std::string name_by_descriptor(const fs::path& path) {
  static const int first_descriptor = choose_first_descriptor();
  const FileDescriptor opened(open(path.c_str(), O_PATH | O_CLOEXEC));
  const int number = fcntl(opened.get(), F_DUPFD_CLOEXEC, first_descriptor);
  if (number < 0) {
    throw StartupError{
        format("A seeded run could not keep {} open, as descriptor {} or above. Raise `ulimit -n`.",
               path.native(), first_descriptor)};
  }
  return format("{}{}", path_prefix, numbers_in_use().emplace_back(std::to_string(number)));
}

std::string new_path_for(const std::string& real_path) {
  std::error_code error;
  const fs::path path = fs::weakly_canonical(fs::current_path(error) / real_path, error);
  if (error) return real_path;  // the library will not be able to use it either

  fs::path folder = path;
  while (!fs::is_directory(folder, error)) folder = folder.parent_path();
  if (fs::is_regular_file(path, error)) {
    for (int left = folders_climbed_by(path); left > 0; left--) folder = folder.parent_path();
  }
  const fs::path name = name_by_descriptor(folder);
  return path == folder ? name : name / path.lexically_relative(folder);
}

// The jar stays in its folder, because its manifest and its program may name files beside it.
std::string new_class_path_entry_for(const std::string& real_path) {
  fs::path path = path_for(real_path);
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return path;
  const fs::path jar = name_by_descriptor(path);
  path.replace_filename(jar.filename().native() + ".jar");
  hidden_jars()[path] = jar;
  return path;
}

}  // namespace

std::string path_for(const std::string& real_path) {
  static auto& known = *new std::map<std::string, std::string>;
  if (!known.contains(real_path)) known[real_path] = new_path_for(real_path);
  return known[real_path];
}

std::string class_path_entry_for(const std::string& real_path) {
  static auto& known = *new std::map<std::string, std::string>;
  if (!known.contains(real_path)) known[real_path] = new_class_path_entry_for(real_path);
  return known[real_path];
}

std::optional<std::string> jar_behind(std::string_view path) {
  if (!path.starts_with(path_prefix) || !path.ends_with(".jar")) return std::nullopt;
  const auto found = hidden_jars().find(fs::path(path).lexically_normal());
  return found == hidden_jars().end() ? std::nullopt : std::optional(found->second);
}

void hide_link(char* path) {
  const std::string_view text = path;
  if (!text.starts_with(path_prefix)) return;
  const std::string_view number = text.substr(path_prefix.size());
  if (std::ranges::count(numbers_in_use(), number) == 0) return;
  path[text.size()] = '/';
  path[text.size() + 1] = '\0';
}

bool must_stay_unresolved(std::string_view path) {
  std::error_code error;
  return path.starts_with(path_prefix) && !is_program_asking() &&
         (jar_behind(path) || fs::exists(path, error));
}

}  // namespace cortado::stand_in_machine
