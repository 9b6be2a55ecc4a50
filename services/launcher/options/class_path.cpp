#include "services/launcher/options/class_path.hpp"

#include <filesystem>

#include "services/common/text.hpp"

namespace cortado {
namespace {

namespace fs = std::filesystem;

// `prefix` is empty or ends in a slash.
std::vector<std::string> jars_in(const std::string& prefix) {
  std::vector<std::string> jars;
  for (const fs::path& file : sorted_files_in(prefix + ".")) {
    const std::string name = file.filename();
    const bool is_jar = name.ends_with(".jar") || name.ends_with(".JAR");
    if (is_jar && name.find(':') == std::string::npos) jars.push_back(prefix + name);
  }
  return jars;
}

}  // namespace

std::string expand_wildcards(std::string_view class_path) {
  std::vector<std::string> entries = split_text(class_path, ':');
  for (std::string& entry : entries) {
    if (entry != "*" && !entry.ends_with("/*")) continue;
    const std::vector<std::string> jars = jars_in(entry.substr(0, entry.size() - 1));
    if (!jars.empty()) entry = join_text(jars, ":");
  }
  return join_text(entries, ":");
}

}  // namespace cortado
