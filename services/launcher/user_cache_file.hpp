// A file that an accelerator (vm/jdk/accelerators) keeps in the user's cache.
//
//   ~/.cache/cortado/FOLDER/PLACES     [ digest of VERSIONS | digest of the content | the content ]
//
// PLACES is a digest of where cortado and the JDK are, and of what the file is about. VERSIONS is
// when those two last changed, so an upgrade of either replaces the file. A file appears by one
// rename, and one whose digests do not fit counts as missing.
#pragma once

#include <filesystem>
#include <memory>

#include "vm/jdk/accelerators/accelerators.hpp"

namespace cortado {

class UserCacheFile : public CachedFile {
 public:
  // Null if the user has no cache folder that is private.
  static std::unique_ptr<UserCacheFile> open(std::string_view folder_name,
                                             const std::filesystem::path& java_home,
                                             std::string_view subject = "");

  UserCacheFile(const std::filesystem::path& folder, const std::filesystem::path& executable,
                const std::filesystem::path& java_home, std::string_view subject = "");

  std::optional<std::string> read() override;
  void write(std::string_view content) override;

  static constexpr size_t most_files = 32;

 private:
  std::string header_for(std::string_view content) const;

  std::filesystem::path path_;
  std::string versions_;
};

}  // namespace cortado
