#include "services/launcher/program_files.hpp"

#include <strings.h>

#include <algorithm>
#include <deque>
#include <fstream>

#include "services/common/java/jdk_locator.hpp"
#include "services/common/text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/classfile/parser/class_parser.hpp"

namespace cortado {
namespace {

namespace fs = std::filesystem;

// With slashes. Throws StartupError.
std::string name_inside(const std::string& class_file) {
  const std::optional<std::string> content = read_whole_file(class_file);
  if (!content) throw StartupError{format("Could not read {}: {}", class_file, last_os_error())};
  try {
    return class_name_in({reinterpret_cast<const uint8_t*>(content->data()), content->size()});
  } catch (const MalformedClass& error) {
    throw StartupError{
        format("Could not load {}: {}\n{}", class_file, error.message, advice_on_damaged_class())};
  }
}

// Nearest first, in any case of letters. It gives up early, as the folder may be a whole disk.
std::optional<fs::path> search_nearby(const std::string& class_path, const std::string& file_name) {
  constexpr int max_folders = 300;
  std::deque<fs::path> folders;
  for (const std::string& entry : split_text(class_path, ':')) folders.emplace_back(entry);
  folders.emplace_back(".");

  for (int count = 0; count < max_folders && !folders.empty(); count++) {
    for (const fs::path& file : sorted_files_in(folders.front())) {
      const std::string name = file.filename();
      if (strcasecmp(name.c_str(), file_name.c_str()) == 0) return file.lexically_normal();
      std::error_code ignored;
      if (!name.starts_with('.') && fs::is_directory(file, ignored)) folders.push_back(file);
    }
    folders.pop_front();
  }
  return std::nullopt;
}

std::string advice_on_file_name(const CommandLine& line, const std::string& name) {
  const fs::path path = name;
  if (path.extension() == ".jar") return "To run a jar: cortado -jar " + shell_word(name);
  const std::optional<fs::path> found = search_nearby(line.class_path, path.filename());
  if (found) return format("There is no such file. Try: cortado {}", shell_word(found->native()));
  std::error_code ignored;
  return format("There is no such file. The current folder is {}.",
                fs::current_path(ignored).native());
}

}  // namespace

std::optional<std::string> root_of(const std::string& file, const std::string& relative) {
  std::error_code ignored;
  for (const fs::path& spelling : {"." / fs::path(file), fs::canonical(file, ignored)}) {
    const std::string& text = spelling.native();
    if (text.ends_with("/" + relative)) {
      return fs::path(text.substr(0, text.size() - relative.size())) / "";
    }
  }
  return std::nullopt;
}

void locate_class_file(CommandLine& line) {
  const std::string name = name_inside(line.target);
  const std::string class_name = replaced(name, "/", ".");
  const std::optional<std::string> root = root_of(line.target, name + ".class");
  if (!root) {
    throw StartupError{format(
        "{0} holds the class {1}, so its path must end in {2}.class.\nMove it there, or compile "
        "with javac -d out and run: cortado {3}",
        line.target, class_name, name, shell_word("out/" + name + ".class"))};
  }
  if (root->find(':') != std::string::npos) {
    throw StartupError{
        format("A class path cannot hold the folder {}, since ':' separates its "
               "entries.\nRename the folder, or run cortado from inside it.",
               *root)};
  }
  line.class_path = line.class_path.empty() ? *root : *root + ":" + line.class_path;
  line.mode = LaunchMode::Class;
  line.target = class_name;
}

void check_jar_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  if (!file || !is_file(path)) {
    throw StartupError{format("Unable to access jarfile {}\n{}", path,
                              file ? "It is not a regular file." : last_os_error() + ".")};
  }
  // A zip archive ends with a record of 22 bytes and a comment of up to 64 KB.
  constexpr std::streamoff longest_ending = 22 + 0xFFFF;
  const std::streamoff length = std::min<std::streamoff>(file.tellg(), longest_ending);
  std::string ending(length, '\0');
  file.seekg(-length, std::ios::end).read(ending.data(), length);
  if (ending.rfind("PK\5\6") == std::string::npos) {
    throw StartupError{format(
        "Invalid or corrupt jarfile {}\nIt is cut short, or is no jar. Build or download it again.",
        path)};
  }
}

std::string advice_on_missing_class(const CommandLine& line, const std::string& class_name) {
  if (line.mode == LaunchMode::Jar) {
    return "The jar's manifest must give the class's full name, with its package, as Main-Class.";
  }
  const fs::path extension = fs::path(line.target).extension();
  if (extension == ".java" || extension == ".class" || extension == ".jar") {
    return advice_on_file_name(line, line.target);
  }
  if (!extension.empty() && is_file(line.target)) {
    return "That is a file. If it holds Java source, its name must end in .java, in lower case.";
  }
  const std::string simple_name = split_text(class_name, '.').back();
  for (const char* suffix : {".class", ".java"}) {
    if (const std::optional<fs::path> found =
            search_nearby(line.class_path, simple_name + suffix)) {
      return "Try: cortado " + shell_word(found->native());
    }
  }
  return format("The class path is {}. Give the folder or jar that holds {}.class with -cp.",
                line.class_path == "." ? "the current folder" : line.class_path,
                replaced(class_name, ".", "/"));
}

std::string advice_on_damaged_class() {
  return "The class file is cut short or damaged. Compile it again.";
}

std::string advice_on_class_version(int release) {
  return format(
      "cortado is running on JDK {0}. Set JAVA_HOME to a newer one, or compile it again with: "
      "javac --release {0}",
      release);
}

}  // namespace cortado
