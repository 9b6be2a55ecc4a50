#include "services/classroom/javac.hpp"

#include <algorithm>
#include <span>

#include "services/classroom/files.hpp"
#include "services/lab/error.hpp"
#include "services/lab/parallel.hpp"
#include "services/launcher/text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

// For a JVM that lives for a second or two.
const Words jvm_flags = {"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m",
                         "-XX:-UsePerfData"};

// Its arguments are one javac command after another. Each ends with "--", and a file to make if the
// command succeeds.
constexpr std::string_view compile_each = R"(import java.util.*;
public class CompileEach {
    public static void main(String[] args) throws Exception {
        for (List<String> rest = List.of(args); !rest.isEmpty();) {
            int end = rest.indexOf("--");
            String[] command = rest.subList(0, end).toArray(String[]::new);
            if (javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, null, command) == 0) {
                new java.io.File(rest.get(end + 1)).createNewFile();
            }
            rest = rest.subList(end + 2, rest.size());
        }
    }
})";

std::string jdk_tool(const std::string& name) {
  const fs::path tool = fs::path(chosen_jdk().home) / "bin" / name;
  if (is_file(tool)) return tool;
  throw Error(
      format("The labs need {}, and there is none in {}. Install a whole JDK, such as "
             "the package openjdk-17-jdk-headless.",
             name, chosen_jdk().home));
}

Words javac_options(Concatenation concatenation) {
  Words options = {"-g", "-proc:none", "-nowarn", "-encoding", "UTF-8", "-cp", cortado_jar()};
  if (concatenation == Concatenation::Inline) options.emplace_back("-XDstringConcat=inline");
  return options;
}

std::string request_for(const Words& options, const Files& sources) {
  std::string request =
      format("lab {} {} {}\n", chosen_jdk().home, chosen_jdk().version, join_text(options, " "));
  for (const auto& [name, text] : sources) request += format("{} {}\n{}", name, text.size(), text);
  return request + read_small_file(cortado_jar());
}

// Returns their names.
Words write_sources(const Files& sources, const fs::path& folder) {
  Words names;
  create_directory(folder);
  for (const auto& [name, text] : sources) {
    create_directories((folder / name).parent_path());
    write_file(folder / name, without_byte_order_mark(text));
    names.push_back(name);
  }
  return names;
}

void append(Words& command, const Words& more) {
  command.insert(command.end(), more.begin(), more.end());
}

// It runs among the sources, so that its messages have their bare names.
Ending run_javac(const Words& options, const Files& sources, const fs::path& folder,
                 const Limits& limits) {
  Words command = {jdk_tool("javac"), "-d", "../classes"};
  for (const std::string& flag : jvm_flags) command.push_back("-J" + flag);
  append(command, options);
  append(command, write_sources(sources, folder / "src"));
  return run_limited(command, folder / "src/javac", limits);
}

// The request holds the sources themselves, so the cache has no inputs to watch.
void store(const CompileCache& cache, const std::string& request, ProgramFolder& folder) {
  write_file(folder.path() / "started", "");
  write_file(folder.path() / "inputs", "");
  cache.store(request, folder);
}

Compiled holding(ProgramFolder folder) {
  return {std::make_shared<const ProgramFolder>(std::move(folder))};
}

struct Job {
  std::string request;
  ProgramFolder folder;
  const Files* sources;
};

void compile_in_one_jvm(std::span<Job> jobs, const CompileCache& cache, const Limits& limits) {
  const ProgramFolder scratch = scratch_folder();
  write_file(scratch.path() / "CompileEach.java", compile_each);
  Words command = {jdk_tool("java")};
  append(command, jvm_flags);
  command.emplace_back("CompileEach.java");
  for (const Job& job : jobs) {
    const fs::path& folder = job.folder.path();
    append(command, javac_options(Concatenation::Usual));
    for (const std::string& name : write_sources(*job.sources, folder / "src")) {
      command.push_back(folder / "src" / name);
    }
    append(command, {"-d", folder / "classes", "--", folder / "compiled"});
  }
  run_limited(command, scratch.path() / "javac", limits);
  for (Job& job : jobs) {
    if (is_file(job.folder.path() / "compiled")) store(cache, job.request, job.folder);
  }
}

}  // namespace

Compiled compile(const Files& sources, Concatenation concatenation, const Limits& limits) {
  const Words options = javac_options(concatenation);
  const std::string request = request_for(options, sources);
  const std::optional<CompileCache> cache = CompileCache::open_default();
  std::optional<ProgramFolder> folder = cache ? cache->find(request) : std::nullopt;
  if (folder) return holding(std::move(*folder));

  if (cache) folder = ProgramFolder::create_in(cache->folder());
  if (!folder) folder = scratch_folder();
  const Ending ending = run_javac(options, sources, folder->path(), limits);
  if (ending.status != 0) return {.errors = ending.explanation()};
  if (cache) store(*cache, request, *folder);
  return holding(std::move(*folder));
}

void compile_ahead(const std::set<Files>& programs, int64_t jobs, const Limits& limits) {
  const std::optional<CompileCache> cache = CompileCache::open_default();
  if (!cache) return;
  std::vector<Job> missing;
  for (const Files& sources : programs) {
    const std::string request = request_for(javac_options(Concatenation::Usual), sources);
    if (cache->find(request)) continue;
    if (auto folder = ProgramFolder::create_in(cache->folder())) {
      missing.push_back({request, std::move(*folder), &sources});
    }
  }
  constexpr int64_t fewest_per_jvm = 3;
  const int64_t count = std::ssize(missing);
  const int64_t jvms = std::min(jobs, count / fewest_per_jvm);
  in_parallel(jvms, jvms, [&](int64_t number) {
    const auto share = [&](int64_t part) { return missing.begin() + count * part / jvms; };
    compile_in_one_jvm({share(number), share(number + 1)}, *cache, limits);
  });
}

}  // namespace cortado::lab
