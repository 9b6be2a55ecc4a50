#include "services/classroom/javac.hpp"

#include "services/classroom/files.hpp"
#include "services/lab/error.hpp"
#include "services/lab/words.hpp"
#include "services/launcher/text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/installation.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> javac_command(Concatenation concatenation) {
  const fs::path javac = fs::path(chosen_jdk().home) / "bin/javac";
  if (!is_file(javac)) {
    throw Error(
        format("The labs need javac, and there is none in {}. Install a whole JDK, such as "
               "the package openjdk-17-jdk-headless.",
               chosen_jdk().home));
  }
  // The -J flags suit a JVM that lives for a second.
  std::vector<std::string> command = {javac,
                                      "-J-XX:TieredStopAtLevel=1",
                                      "-J-XX:+UseSerialGC",
                                      "-J-Xmx512m",
                                      "-J-XX:-UsePerfData",
                                      "-g",
                                      "-proc:none",
                                      "-nowarn",
                                      "-encoding",
                                      "UTF-8",
                                      "-cp",
                                      cortado_jar(),
                                      "-d",
                                      "../classes"};
  if (concatenation == Concatenation::Inline) command.emplace_back("-XDstringConcat=inline");
  return command;
}

std::string request_for(const std::vector<std::string>& command, const Files& sources) {
  std::string request = format("lab {} {}\n", chosen_jdk().version, join(command, " "));
  for (const auto& [name, text] : sources) request += format("{} {}\n{}", name, text.size(), text);
  return request + read_small_file(cortado_jar());
}

Ending run_javac(std::vector<std::string> command, const Files& sources, const fs::path& folder,
                 const Limits& limits) {
  create_directory(folder / "src");
  for (const auto& [name, text] : sources) {
    create_directories((folder / "src" / name).parent_path());
    write_file(folder / "src" / name, without_byte_order_mark(text));
    command.push_back(name);
  }
  return run_limited(command, folder / "src/javac", limits);
}

Compiled holding(ProgramFolder folder) {
  return {std::make_shared<const ProgramFolder>(std::move(folder))};
}

}  // namespace

Compiled compile(const Files& sources, Concatenation concatenation, const Limits& limits) {
  const std::vector<std::string> command = javac_command(concatenation);
  const std::string request = request_for(command, sources);
  const std::optional<CompileCache> cache = CompileCache::open_default();
  std::optional<ProgramFolder> folder = cache ? cache->find(request) : std::nullopt;
  if (folder) return holding(std::move(*folder));

  if (cache) folder = ProgramFolder::create_in(cache->folder());
  if (!folder) folder = scratch_folder();
  const Ending ending = run_javac(command, sources, folder->path(), limits);
  if (ending.status != 0) return {.errors = ending.explanation()};
  // The request holds the sources themselves, so the cache has no inputs to watch.
  write_file(folder->path() / "started", "");
  write_file(folder->path() / "inputs", "");
  if (cache) cache->store(request, *folder);
  return holding(std::move(*folder));
}

}  // namespace cortado::lab
