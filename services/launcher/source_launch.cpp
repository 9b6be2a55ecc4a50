#include "services/launcher/source_launch.hpp"

#include <unistd.h>

#include <utility>

#include "services/common/child_process.hpp"
#include "services/common/java/javac_command.hpp"
#include "services/common/text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> javac_options(const CommandLine& line, const Jdk& jdk) {
  // A class file left over from an earlier `javac Foo.java` must not stand in for its source.
  std::vector<std::string> options = {"-Xprefer:source", "-Xlint:-options", "-cp", line.class_path};
  options.insert(options.end(), line.javac_options.begin(), line.javac_options.end());
  if (!line.source_release.empty()) {
    options.insert(options.end(), {"--release", line.source_release});
  } else if (line.boot.enable_preview) {
    options.insert(options.end(), {"--source", std::to_string(jdk.release)});
  }
  if (line.boot.enable_preview) options.emplace_back("--enable-preview");
  return options;
}

std::vector<std::string> compiler_environment(const CommandLine& line, const Jdk& jdk) {
  // The options in these variables are meant for the program.
  std::vector<std::string> environment = environment_without(
      {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "JAVA_HOME", "LC_ALL"});
  environment.push_back("JAVA_HOME=" + jdk.home);
  // The compiler must spell the names of files as the program's VM will, which a seed makes UTF-8.
  environment.push_back("LC_ALL=" +
                        (line.flags.Seed >= 0 ? "C.UTF-8" : environment_variable("LC_ALL")));
  return environment;
}

int run_compiler(const CompileJob& job, const std::vector<std::string>& options,
                 const std::vector<std::string>& environment) {
  const int status = run_tool(javac_command("/proc/self/exe", {&job, 1}, options), environment);
  if (status == 0 || status == rejected_status || status == no_room_status) return status;
  throw StartupError{format("The compiler ended with status {}. Try javac {} by itself.", status,
                            shell_word(job.main_file))};
}

}  // namespace

std::optional<ProgramFolder> compile_source_file(CommandLine& line, const Jdk& jdk) {
  if (access(line.target.c_str(), R_OK) != 0) {
    throw StartupError{format("Could not read {}: {}", line.target, last_os_error())};
  }
  if (!is_file(line.target)) throw StartupError{format("{} is not a regular file.", line.target)};

  std::error_code ignored;
  const std::vector<std::string> options = javac_options(line, jdk);
  const std::string request =
      describe_compiler(jdk, options) + fs::current_path(ignored).native() + '\0' + line.target;
  std::optional<ProgramFolder> folder = find_or_compile(request, [&](const fs::path& workspace) {
    return run_compiler({workspace, line.target}, options, compiler_environment(line, jdk));
  });
  if (!folder) return std::nullopt;
  const std::optional<std::string> main_class = read_whole_file(folder->path() / "main-class");
  if (!main_class) {
    throw StartupError{format("The compiled program is damaged. Delete {} and run it again.",
                              shell_word(folder->path().native()))};
  }

  line.set_property("jdk.launcher.sourcefile", fs::absolute(line.target, ignored));
  line.class_path = format("{}/classes:{}", folder->path().native(), line.class_path);
  line.mode = LaunchMode::Class;
  line.source_file = std::exchange(line.target, *main_class);
  return folder;
}

}  // namespace cortado
