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

// Returns false if there is no room.
bool write_sources(const Files& sources, const fs::path& folder) {
  return std::ranges::all_of(sources, [&](const auto& source) {
    const fs::path path = folder / "src" / source.first;
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    return write_whole_file(path, without_byte_order_mark(source.second));
  });
}

Ending run_javac(std::span<const CompileJob> jobs, const Words& options, const Limits& limits) {
  const ProgramFolder scratch = scratch_folder();
  return run_limited(javac_command(vm_executable(), jobs, options), scratch.path() / "javac",
                     limits);
}

struct Missing {
  std::string request;
  ProgramFolder folder;
};

void compile_in_one_jvm(std::span<Missing> programs, const CompileCache& cache,
                        const Limits& limits) {
  std::vector<CompileJob> jobs;
  for (const Missing& program : programs) jobs.push_back({program.folder.path()});
  run_javac(jobs, javac_options(Concatenation::Usual), limits);
  // The cache takes only those that were compiled to the end.
  for (Missing& program : programs) cache.store(program.request, program.folder);
}

}  // namespace

Compiled compile(const Files& sources, Concatenation concatenation, const Limits& limits) {
  const Words options = javac_options(concatenation);
  Ending ending;
  const auto compile_in = [&](const fs::path& folder) {
    if (!write_sources(sources, folder)) return no_room_status;
    const CompileJob job{folder};
    ending = run_javac({&job, 1}, options, limits);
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
    if (folder && write_sources(sources, folder->path())) {
      missing.push_back({request, std::move(*folder)});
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
