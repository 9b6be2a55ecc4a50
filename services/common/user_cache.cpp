#include "services/common/user_cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <functional>

#include "services/common/text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/units.hpp"

namespace cortado {

namespace fs = std::filesystem;

std::optional<fs::path> user_cache_folder(std::string_view name) {
  fs::path base = environment_variable("XDG_CACHE_HOME");
  if (!base.is_absolute()) base = fs::path(environment_variable("HOME")) / ".cache";
  if (!base.is_absolute()) return std::nullopt;
  return base / "cortado" / name;
}

bool make_private_folder(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), S_IRWXU);

  struct stat status {};
  return stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == geteuid() && (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

std::vector<fs::path> newest_first(const fs::path& folder) {
  // Each time is read once, since other processes may touch an entry while we sort.
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  std::error_code ignored;
  for (const fs::path& path : sorted_files_in(folder))
    dated.emplace_back(fs::last_write_time(path, ignored), path);
  std::ranges::sort(dated, std::greater());
  std::vector<fs::path> paths(dated.size());
  std::ranges::transform(dated, paths.begin(), [](const auto& entry) { return entry.second; });
  return paths;
}

std::string digest(std::string_view text) {
  return format("{:016x}", std::hash<std::string_view>{}(text));
}

int64_t change_time(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return 0;
  return status.st_ctim.tv_sec * nanos_per_second + status.st_ctim.tv_nsec;
}

}  // namespace cortado
