#include "services/launcher/boot_image_file.hpp"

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
  for (size_t i = BootImageFile::most_files; i < files.size(); i++) {
    fs::remove(files[i], ignored);
  }
}

}  // namespace

std::unique_ptr<BootImageFile> BootImageFile::open_default(const fs::path& java_home) {
  const std::optional<fs::path> folder = user_cache_folder("boot");
  if (!folder || !make_private_folder(*folder)) return nullptr;
  return std::make_unique<BootImageFile>(*folder, "/proc/self/exe", java_home);
}

BootImageFile::BootImageFile(const fs::path& folder, const fs::path& executable,
                             const fs::path& java_home)
    : versions_(format("{} {}", change_time(executable), change_time(java_home / "lib/modules"))) {
  std::error_code ignored;
  const fs::path place = fs::canonical(executable, ignored);
  path_ = folder / digest(format("{}\n{}", place.native(), java_home.native()));
}

std::string BootImageFile::header_for(std::string_view image) const {
  return digest(versions_) + digest(image);
}

std::optional<std::string> BootImageFile::read() {
  std::optional<std::string> content = is_file(path_) ? read_whole_file(path_) : std::nullopt;
  if (!content) return std::nullopt;
  const std::string header = content->substr(0, header_for("").size());
  content->erase(0, header.size());
  if (header != header_for(*content)) return std::nullopt;
  return content;
}

void BootImageFile::write(std::string_view image) {
  const std::string draft = format("{}.{}", path_.native(), getpid());
  std::error_code ignored;
  if (write_whole_file(draft, header_for(image).append(image))) fs::rename(draft, path_, ignored);
  fs::remove(draft, ignored);
  drop_oldest_files(path_.parent_path());
}

}  // namespace cortado
