#include "services/lab/classroom/javac.hpp"

#include <algorithm>
#include <span>

#include "services/common/java/javac_command.hpp"
#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/parallel.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

Words javac_options(Concatenation concatenation) {
  Words options = {"-nowarn"};
  if (concatenation == Concatenation::Inline) options.emplace_back("-XDstringConcat=inline");
  return options;
}

// It holds the sources themselves, so the cache has no inputs to watch.
std::string request_for(const Words& options, const Files& sources) {
  std::string request = "lab " + describe_compiler(chosen_jdk(), options);
  for (const auto& [name, text] : sources) request += format("{} {}\n{}", name, text.size(), text);
  return request;
}

struct Program {
  const Files& sources;
  fs::path destination;  // receives the files that compile_cache.hpp describes, and src/
};

// Returns false if there is no room.
bool take_result(const Files& made, const std::string& prefix, const fs::path& destination) {
  Files own;
  for (const auto& [name, content] : made) {
    if (name.starts_with(prefix)) own[name.substr(prefix.size())] = content;
  }
  // The list of inputs tells the cache that all is there, so it comes last.
  const auto inputs = own.extract("inputs");
  try {
    write_files(destination, own);
    if (inputs) write_file(destination / "inputs", inputs.mapped());
    return true;
  } catch (const Error&) {
    return false;
  }
}

// In javac's folder, each program has a subfolder that is named by its number.
Ending run_javac(const std::vector<Program>& programs, const Words& options, const Limits& limits) {
  Job job;
  std::vector<CompileJob> parts;
  for (const Program& program : programs) {
    const std::string& part = job.wanted.emplace_back(std::to_string(parts.size()));
    parts.push_back({part});
    for (const auto& [name, text] : program.sources) {
      job.files[format("{}/src/{}", part, name)] = without_byte_order_mark(text);
    }
  }
  job.command = javac_command(vm_executable(), parts, options);
  Ending ending = run_limited(job, limits);
  // Here it means that the job's own folder is full, which no other destination would mend.
  if (ending.status == no_room_status) ending.status = EXIT_FAILURE;
  for (size_t i = 0; i < programs.size(); i++) {
    if (!take_result(ending.files, job.wanted[i] + "/", programs[i].destination)) {
      ending.status = no_room_status;
    }
  }
  return ending;
}

struct Missing {
  const Files& sources;
  std::string request;
  ProgramFolder folder;
};

void compile_in_one_jvm(std::span<Missing> missing, const CompileCache& cache,
                        const Limits& limits) {
  std::vector<Program> programs;
  for (const Missing& each : missing) programs.push_back({each.sources, each.folder.path()});
  run_javac(programs, javac_options(Concatenation::Usual), limits);
  // The cache takes only those that were compiled to the end.
  for (Missing& each : missing) cache.store(each.request, each.folder);
}

}  // namespace

Files Compiled::files() const {
  Files all = read_tree(classes(), "classes/");
  all.merge(read_tree(folder->path() / "src", "src/"));
  return all;
}

Compiled compile(const Files& sources, Concatenation concatenation, const Limits& limits) {
  const Words options = javac_options(concatenation);
  Ending ending;
  const auto compile_in = [&](const fs::path& folder) {
    ending = run_javac({{sources, folder}}, options, limits);
    return ending.status;
  };
  try {
    std::optional<ProgramFolder> folder =
        find_or_compile(request_for(options, sources), compile_in);
    if (!folder) return {.errors = ending.explanation()};
    return {std::make_shared<const ProgramFolder>(std::move(*folder))};
  } catch (const StartupError& error) {
    throw Error(error.message);
  }
}

void compile_ahead(const std::set<Files>& programs, int64_t jobs, const Limits& limits) {
  const std::optional<CompileCache> cache = CompileCache::open_default();
  if (!cache) return;
  std::vector<Missing> missing;
  for (const Files& sources : programs) {
    const std::string request = request_for(javac_options(Concatenation::Usual), sources);
    if (cache->find(request)) continue;
    std::optional<ProgramFolder> folder = ProgramFolder::create_in(cache->folder());
    if (folder) missing.push_back({sources, request, std::move(*folder)});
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
