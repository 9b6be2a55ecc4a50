#include "services/lab/viewer/privacy.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "services/common/java/compile_cache.hpp"
#include "services/common/text.hpp"
#include "services/lab/common/json.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"

namespace cortado::viewer {
namespace {

namespace fs = std::filesystem;

// A flag keeps what stands before its path: "-Xlog:gc:file=.../gc.log".
std::string without_folders(const std::string& argument) {
  const size_t first_slash = argument.find('/');
  if (first_slash == std::string::npos) return argument;
  if (!argument.starts_with('-')) return fs::path(argument).filename();
  return argument.substr(0, first_slash) + "..." + argument.substr(argument.rfind('/'));
}

// A class comes from a URL such as file:/home/ada/my%20labs/classes/, which keeps its last part.
std::string without_folders_in_urls(std::string_view rest) {
  constexpr std::string_view scheme = "file:/";
  std::string result;
  for (size_t start = 0; (start = rest.find(scheme)) != std::string_view::npos;) {
    const std::string_view url = rest.substr(start, rest.find_first_of("\"\\ ", start) - start);
    const size_t last_part = std::min(url.rfind('/', url.size() - 2), url.size() - 1);
    result.append(rest.substr(0, start)).append("file:...").append(url.substr(last_part));
    rest.remove_prefix(start + url.size());
  }
  return result.append(rest);
}

// The longest first, since one may lie inside another.
std::vector<std::string> private_folders(const lab::RunOptions& run) {
  std::vector<std::string> folders = {fs::current_path(), environment_variable("HOME"),
                                      vm_executable().parent_path().parent_path()};
  if (const auto cache = CompileCache::open_default()) folders.push_back(cache->folder());
  for (const std::string& argument : run.vm_arguments) {
    if (!argument.starts_with('/')) continue;
    for (const fs::path path : split_text(argument, ':')) folders.push_back(path.parent_path());
  }
  std::erase_if(folders,
                [](const std::string& path) { return !path.starts_with('/') || path == "/"; });
  std::ranges::sort(folders, std::greater(), &std::string::size);
  return folders;
}

std::string as_inside_json(const std::string& text) {
  const std::string quoted = lab::to_text(text);
  return quoted.substr(1, quoted.size() - 2);
}

// The event that starts a run has the seed as a field, and in its sentence.
std::string without_seed(std::string stops, int64_t seed) {
  stops = replaced(stops, format(R"("seed":{})", seed), R"("seed":null)");
  return replaced(stops, format("with seed {}", seed), "with a withheld seed");
}

}  // namespace

std::string public_title(const lab::RunOptions& run) {
  std::vector<std::string> words(run.vm_arguments.size());
  std::ranges::transform(run.vm_arguments, words.begin(), without_folders);
  return join_text(words, " ");
}

std::string public_stops(std::string stops, const lab::RunOptions& run) {
  stops = without_folders_in_urls(stops);
  // The JDK's class loaders have the plain paths too, in strings that a frame may show.
  for (const std::string& folder : private_folders(run)) {
    stops = replaced(stops, as_inside_json(fs::path(folder) / ""), ".../");
  }
  return run.is_seed_secret ? without_seed(stops, run.seed) : stops;
}

}  // namespace cortado::viewer
