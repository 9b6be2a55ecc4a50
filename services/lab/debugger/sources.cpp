#include "services/lab/debugger/sources.hpp"

#include <filesystem>

#include "services/common/text.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> source_folders(const std::vector<std::string>& vm_arguments) {
  std::vector<fs::path> folders;
  for (const std::string& argument : vm_arguments) {
    for (const std::string& entry : split_text(argument, ':')) {
      const fs::path parent = fs::path(entry).parent_path();
      folders.insert(folders.end(), {entry, parent, parent / "src"});
      // A source that is in a package lies below the root of the others.
      if (!entry.ends_with(".java")) continue;
      for (fs::path above = absolute(fs::path(entry)).parent_path(); above.has_relative_path();
           above = above.parent_path())
        folders.push_back(above.parent_path());
    }
  }
  folders.insert(folders.end(), {".", "src", "src/main/java"});
  return folders;
}

std::optional<std::string> read_source(const fs::path& path) {
  constexpr uintmax_t largest = 4 << 20;
  std::error_code missing;
  if (!is_regular_file(path, missing) || file_size(path, missing) > largest) return std::nullopt;
  return read_whole_file(path);
}

// With slashes. A file of the right name may be another package's.
std::string package_of(const std::string& source) {
  for (const std::string& line : split_lines(source)) {
    std::string text = trimmed(line);
    if (!text.starts_with("package") || text.find(';') == std::string::npos) continue;
    text = trimmed(text.substr(0, text.find(';')).substr(std::string_view("package").size()));
    if (split_words(text).size() == 1) return replaced(text, ".", "/");
  }
  return "";
}

}  // namespace

std::optional<std::string> find_source(const RunOptions& options, const std::string& class_name,
                                       const std::string& file_name) {
  // The name comes from the class file, and the text may end up in an exported page.
  const fs::path file = fs::path(file_name).filename();
  if (file.extension() != ".java" && file.extension() != ".j") return std::nullopt;
  if (options.job) {
    const auto source = options.job->files.find("src" / file);
    return source == options.job->files.end() ? std::nullopt : std::optional(source->second);
  }
  const fs::path package = fs::path(class_name).parent_path();
  for (const fs::path& folder : source_folders(options.vm_arguments)) {
    for (const fs::path& path : {folder / package / file, folder / file}) {
      std::optional<std::string> text = read_source(path);
      if (text && (file.extension() == ".j" || package_of(*text) == package)) return text;
    }
  }
  return std::nullopt;
}

}  // namespace cortado::lab
