#include "services/launcher/user_cache_file.hpp"

#include <unistd.h>

#include "services/common/text.hpp"
#include "services/common/user_cache.hpp"
#include "vm/base/format.hpp"

namespace cortado {
namespace {

namespace fs = std::filesystem;

// What is dropped belongs to an installation that is gone, or is written again at its next run.
void drop_oldest_files(const fs::path& folder) {
  const std::vector<fs::path> files = newest_first(folder);
  std::error_code ignored;
  for (size_t i = UserCacheFile::most_files; i < files.size(); i++) {
    fs::remove(files[i], ignored);
  }
}

}  // namespace

std::unique_ptr<UserCacheFile> UserCacheFile::open(std::string_view folder_name,
                                                   const fs::path& java_home,
                                                   std::string_view subject) {
  const std::optional<fs::path> folder = user_cache_folder(folder_name);
  if (!folder || !make_private_folder(*folder)) return nullptr;
  std::error_code ignored;
  return std::make_unique<UserCacheFile>(*folder, fs::read_symlink("/proc/self/exe", ignored),
                                         java_home, subject);
}

UserCacheFile::UserCacheFile(const fs::path& folder, const fs::path& executable,
                             const fs::path& java_home, std::string_view subject)
    : path_(folder /
            digest(format("{}\n{}\n{}", executable.native(), java_home.native(), subject))),
      versions_(format("{} {}", change_time(executable), change_time(java_home / "lib/modules"))) {}

std::string UserCacheFile::header_for(std::string_view content) const {
  return digest(versions_) + digest(content);
}

std::optional<std::string> UserCacheFile::read() {
  std::optional<std::string> content = is_file(path_) ? read_whole_file(path_) : std::nullopt;
  if (!content) return std::nullopt;
  const std::string header = content->substr(0, header_for("").size());
  content->erase(0, header.size());
  if (header != header_for(*content)) return std::nullopt;
  return content;
}

void UserCacheFile::write(std::string_view content) {
  const std::string draft = format("{}.{}", path_.native(), getpid());
  std::error_code ignored;
  if (write_whole_file(draft, header_for(content).append(content)))
    fs::rename(draft, path_, ignored);
  fs::remove(draft, ignored);
  drop_oldest_files(path_.parent_path());
}

}  // namespace cortado
