#include "services/launcher/jdk_folder.hpp"

#include <cerrno>
#include <filesystem>

#include "services/common/text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

namespace fs = std::filesystem;

constexpr const char* link_to_jdk = "real-jdk";

void write_script(const fs::path& home, const char* name, std::string_view first_arguments) {
  const fs::path script = home / "bin" / name;
  const std::string text =
      format("#!/bin/sh\n# Made by cortado --make-jdk.\nexport JAVA_HOME={}\nexec {}{} \"$@\"\n",
             shell_word(home.string()), shell_word(fs::canonical("/proc/self/exe").string()),
             first_arguments);
  if (!write_whole_file(script, text)) {
    throw fs::filesystem_error("", std::error_code(errno, std::generic_category()));
  }
  using enum fs::perms;
  fs::permissions(script, owner_exec | group_exec | others_exec, fs::perm_options::add);
}

void fill(const fs::path& home, const fs::path& jdk) {
  fs::create_directory_symlink(jdk, home / link_to_jdk);
  fs::create_directory(home / "bin");
  write_script(home, "java", "");
  write_script(home, "jshell", " -m jdk.jshell/jdk.internal.jshell.tool.JShellToolProvider");
  // Links are made only where nothing is yet, so no script is ever written through one.
  for (const fs::path folder : {"", "bin"}) {
    for (const fs::path& file : sorted_files_in(jdk / folder)) {
      const fs::path place = folder / file.filename();
      const fs::path up = folder.empty() ? "" : "..";
      if (!fs::exists(home / place)) fs::create_symlink(up / link_to_jdk / place, home / place);
    }
  }
}

}  // namespace

std::string make_jdk_folder(const std::string& folder, const std::string& jdk_home) {
  const auto failure = [&](const std::string& cause) {
    return StartupError{format(
        "Cannot make a JDK's folder at '{}': {}.\nName a new folder, in one that you can write to.",
        folder, cause)};
  };
  std::error_code error;
  fs::create_directories(folder, error);
  const bool is_empty = !error && fs::is_empty(folder, error);
  if (!is_empty) throw failure(error ? error.message() : "It is not empty");

  // JAVA_HOME may itself be such a folder.
  const fs::path recorded = fs::canonical(fs::path(jdk_home) / link_to_jdk, error);
  const fs::path jdk = error ? fs::path(jdk_home) : recorded;
  try {
    const fs::path home = fs::canonical(folder);
    fill(home, jdk);
    return format("Made {}, on the class library of {}.\nTo use it: export JAVA_HOME={}\n",
                  home.string(), jdk.string(), shell_word(home.string()));
  } catch (const fs::filesystem_error& problem) {
    for (const fs::path& made : sorted_files_in(folder)) fs::remove_all(made, error);
    throw failure(problem.code().message());
  }
}

}  // namespace cortado
