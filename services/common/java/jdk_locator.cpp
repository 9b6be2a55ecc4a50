#include "services/common/java/jdk_locator.hpp"

#include <unistd.h>

#include <filesystem>
#include <map>

#include "services/common/text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/runtime/library/release.hpp"

namespace cortado {
namespace {

namespace fs = std::filesystem;

// A JDK's `release` file has a line such as JAVA_VERSION="17.0.9".
std::string version_in(const std::string& release_file) {
  for (const std::string& line : split_text(release_file, '\n')) {
    if (!line.starts_with("JAVA_VERSION=\"")) continue;
    return split_text(line, '"')[1];
  }
  return "";
}

int release_of(std::string_view version) {
  if (version.starts_with("1.")) version.remove_prefix(2);  // Java 8 calls itself 1.8
  const std::string_view digits = version.substr(0, version.find_first_not_of("0123456789"));
  return static_cast<int>(parse_number(digits).value_or(0));
}

std::optional<Jdk> jdk_at(const fs::path& folder) {
  std::error_code error;
  const fs::path home = fs::canonical(folder, error);
  if (error) return std::nullopt;
  const std::string version = version_in(read_whole_file(home / "release").value_or(""));
  const int release = release_of(version);
  const bool lacks_classes = release >= 9 && !fs::exists(home / "lib/modules", error);
  if (release == 0 || lacks_classes) return std::nullopt;
  return Jdk{home, version, release};
}

// Empty if there is none. Symbolic links, such as Debian's alternatives, are followed.
fs::path java_on_path(const std::string& path) {
  for (const std::string& folder : split_text(path, ':')) {
    const fs::path java = fs::path(folder) / "java";
    std::error_code ignored;
    if (access(java.c_str(), X_OK) == 0 && is_file(java)) {
      return fs::canonical(java, ignored);
    }
  }
  return {};
}

// By home, so that several links to one JDK count once.
std::map<std::string, Jdk> installed_jdks(const JdkSearch& search) {
  std::map<std::string, Jdk> jdks;
  const auto consider = [&](const fs::path& folder) {
    if (const std::optional<Jdk> jdk = jdk_at(folder)) jdks[jdk->home] = *jdk;
  };
  consider(java_on_path(search.path).parent_path().parent_path());
  for (const std::string& parent : search.install_folders) {
    for (const fs::path& child : sorted_files_in(parent)) consider(child);
  }
  return jdks;
}

[[noreturn]] void refuse(const std::string& cause, const JdkSearch& search) {
  std::string listing;
  std::string remedy = format(
      "Install JDK {0} (on Debian or Ubuntu: sudo apt install openjdk-{0}-jdk-headless) and set "
      "JAVA_HOME to its folder.",
      release::numbers.front());
  for (const auto& [home, jdk] : installed_jdks(search)) {
    listing += format("  {:<10} {}\n", jdk.version, home);
    if (release::is_supported(jdk.release))
      remedy = "To choose one: export JAVA_HOME=" + shell_word(home);
  }
  if (!listing.empty()) listing = "JDKs on this machine:\n" + listing;
  throw StartupError{
      format("{} cortado needs JDK {}.\n{}{}", cause, release::list_supported(), listing, remedy)};
}

Jdk require_supported(const fs::path& folder, const std::string& who, const JdkSearch& search) {
  const std::optional<Jdk> jdk = jdk_at(folder);
  if (!jdk) refuse(format("{} leads to {}, which is not a JDK.", who, folder.string()), search);
  if (!release::is_supported(jdk->release)) {
    refuse(format("{} leads to JDK {}, in {}.", who, jdk->release, jdk->home), search);
  }
  return *jdk;
}

}  // namespace

JdkSearch JdkSearch::of_this_process() {
  const std::string home = environment_variable("HOME");
  return {.java_home = environment_variable("JAVA_HOME"),
          .path = environment_variable("PATH"),
          .install_folders = {"/usr/lib/jvm", "/usr/java", "/opt", home + "/.jdks",
                              home + "/.sdkman/candidates/java"}};
}

Jdk find_jdk(const JdkSearch& search) {
  if (!search.java_home.empty()) return require_supported(search.java_home, "JAVA_HOME", search);
  const fs::path java = java_on_path(search.path);
  if (java.empty()) refuse("JAVA_HOME is not set, and there is no java on PATH.", search);
  return require_supported(java.parent_path().parent_path(), "The java on PATH", search);
}

}  // namespace cortado
