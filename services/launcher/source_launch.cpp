#include "services/launcher/source_launch.hpp"

#include <unistd.h>

#include <utility>

#include "services/launcher/child_process.hpp"
#include "services/launcher/text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view compiler_text =
#include "source_compiler.inc"
    ;
constexpr std::string_view compiler_file = "SourceCompiler.java";
constexpr int rejected_status = 10;  // SourceCompiler.REJECTED

// The source file, then javac's options.
std::vector<std::string> compiler_arguments(const CommandLine& line, const Jdk& jdk) {
  // A class file left over from an earlier `javac Foo.java` must not stand in for its source.
  std::vector<std::string> arguments = {line.target, "-g", "-Xprefer:source"};
  arguments.insert(arguments.end(),
                   {"-proc:none", "-Xlint:-options", "-cp", line.class_path + ":" + cortado_jar()});
  arguments.insert(arguments.end(), line.javac_options.begin(), line.javac_options.end());
  if (!line.source_release.empty()) {
    arguments.insert(arguments.end(), {"--release", line.source_release});
  } else if (line.boot.enable_preview) {
    arguments.insert(arguments.end(), {"--source", std::to_string(jdk.release)});
  }
  if (line.boot.enable_preview) arguments.emplace_back("--enable-preview");
  return arguments;
}

// All that decides the result, other than the content of files.
std::string describe_request(std::vector<std::string> arguments, const Jdk& jdk) {
  std::error_code ignored;
  arguments.insert(arguments.end(),
                   {fs::current_path(ignored), jdk.home, jdk.version, std::string(compiler_text)});
  return join_text(arguments, std::string(1, '\0'));
}

std::optional<ProgramFolder> try_workspace_in(const fs::path& parent) {
  std::optional<ProgramFolder> folder = ProgramFolder::create_in(parent);
  if (folder && write_whole_file(folder->path() / compiler_file, compiler_text)) return folder;
  return std::nullopt;
}

ProgramFolder temporary_workspace() {
  for (const std::string& parent : {environment_variable("TMPDIR"), std::string("/tmp")}) {
    if (parent.empty()) continue;
    if (std::optional<ProgramFolder> folder = try_workspace_in(parent)) return std::move(*folder);
  }
  throw StartupError{
      format("There is nowhere to put the compiled classes: {}\nSet TMPDIR to a folder that you "
             "can write to.",
             last_os_error())};
}

// Returns false if the program has errors.
bool run_compiler(const fs::path& workspace, const std::vector<std::string>& arguments,
                  const Jdk& jdk) {
  if (!is_file(jdk.home + "/bin/javac")) {
    throw StartupError{format(
        "Running a source file needs javac, and {0} has none.\nInstall the whole JDK (on Debian "
        "or Ubuntu: sudo apt install openjdk-{1}-jdk-headless).",
        jdk.home, jdk.release)};
  }
  // A short run ends before HotSpot's optimizing compiler and parallel collector pay off.
  std::vector<std::string> command = {jdk.home + "/bin/java",
                                      "-XX:TieredStopAtLevel=1",
                                      "-XX:+UseSerialGC",
                                      "-XX:-UsePerfData",
                                      "-cp",
                                      workspace,
                                      workspace / compiler_file,
                                      workspace};
  command.insert(command.end(), arguments.begin(), arguments.end());

  // These variables are meant for the program, and may hold flags that only cortado has.
  const int status = run_tool(
      command, environment_without({"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}));
  if (status != 0 && status != rejected_status) {
    throw StartupError{format("The compiler ended with status {}. Try javac {} by itself.", status,
                              shell_word(arguments.front()))};
  }
  std::error_code ignored;
  fs::remove(workspace / compiler_file, ignored);
  return status == 0;
}

std::optional<ProgramFolder> find_or_compile(const CommandLine& line, const Jdk& jdk) {
  const std::vector<std::string> arguments = compiler_arguments(line, jdk);
  const std::string request = describe_request(arguments, jdk);
  const std::optional<CompileCache> cache = CompileCache::open_default();

  std::optional<ProgramFolder> folder;
  if (cache) {
    folder = cache->find(request);
    if (folder) return folder;
    folder = try_workspace_in(cache->folder());
  }
  const bool is_in_cache = folder.has_value();
  if (!is_in_cache) folder = temporary_workspace();

  if (!run_compiler(folder->path(), arguments, jdk)) return std::nullopt;
  if (is_in_cache) cache->store(request, *folder);
  return folder;
}

}  // namespace

std::optional<ProgramFolder> compile_source_file(CommandLine& line, const Jdk& jdk) {
  if (access(line.target.c_str(), R_OK) != 0) {
    throw StartupError{format("Could not read {}: {}", line.target, last_os_error())};
  }
  if (!is_file(line.target)) throw StartupError{format("{} is not a regular file.", line.target)};

  std::optional<ProgramFolder> folder = find_or_compile(line, jdk);
  if (!folder) return std::nullopt;
  const std::optional<std::string> main_class = read_whole_file(folder->path() / "main-class");
  if (!main_class) {
    throw StartupError{format("The compiled program is damaged. Delete {} and run it again.",
                              shell_word(folder->path().native()))};
  }

  std::error_code ignored;
  line.set_property("jdk.launcher.sourcefile", fs::absolute(line.target, ignored));
  line.class_path = format("{}/classes:{}", folder->path().native(), line.class_path);
  line.mode = LaunchMode::Class;
  line.source_file = std::exchange(line.target, *main_class);
  return folder;
}

}  // namespace cortado
