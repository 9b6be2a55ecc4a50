#include "services/common/java/javac_command.hpp"

#include "services/common/text.hpp"
#include "services/common/user_cache.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

namespace fs = std::filesystem;

std::string compiler_jar() { return fs::path(cortado_jar()).replace_filename("cortado-javac.jar"); }

std::string digest_of_installed(const std::string& file) {
  if (const std::optional<std::string> content = read_whole_file(file)) return digest(*content);
  throw StartupError{
      format("Could not read {}: {}\nInstall cortado again.", file, last_os_error())};
}

}  // namespace

std::vector<std::string> javac_command(const std::string& vm, std::span<const CompileJob> jobs,
                                       std::span<const std::string> options) {
  std::vector<std::string> command = {
      vm,
      "-Xss16m",  // javac recurses once for each operand of a long expression
      "-Xmn32m",  // a small program is compiled before the first collection
      "-XX:-UsePerfData",
      "-XX:+DisableAttachMechanism",
      "-jar",
      compiler_jar(),
      cortado_jar(),
      std::to_string(jobs.size())};
  for (const CompileJob& job : jobs) command.insert(command.end(), {job.folder, job.main_file});
  command.insert(command.end(), options.begin(), options.end());
  return command;
}

std::string describe_compiler(const Jdk& jdk, std::span<const std::string> options) {
  std::vector<std::string> parts = {jdk.home, jdk.version, digest_of_installed(compiler_jar()),
                                    digest_of_installed(cortado_jar())};
  parts.insert(parts.end(), options.begin(), options.end());
  return join_text(parts, std::string(1, '\0')) + '\0';
}

std::optional<ProgramFolder> find_or_compile(const std::string& request,
                                             FunctionRef<int(const fs::path&)> compile) {
  const std::optional<CompileCache> cache = CompileCache::open_default();
  if (std::optional<ProgramFolder> found = cache ? cache->find(request) : std::nullopt)
    return found;

  const fs::path cache_folder = cache ? cache->folder() : "";
  const fs::path parents[] = {cache_folder, environment_variable("TMPDIR"), "/tmp"};
  for (const fs::path& parent : parents) {
    if (parent.empty()) continue;
    std::error_code ignored;
    std::optional<ProgramFolder> folder = ProgramFolder::create_in(fs::absolute(parent, ignored));
    // Only the attempt can tell whether the classes fit: a quota does not show in the free space.
    const int status = folder ? compile(folder->path()) : no_room_status;
    if (status == no_room_status) continue;
    if (status != 0) return std::nullopt;
    if (parent == cache_folder) cache->store(request, *folder);
    return folder;
  }
  throw StartupError{
      "There is no room for the compiled classes, in the cache or in a temporary folder.\nSet "
      "TMPDIR to a folder that you can write to, on a disk that is not full."};
}

}  // namespace cortado
