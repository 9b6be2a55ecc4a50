// Keeps the boot image (vm/jdk/accelerators/boot_image/boot_image.hpp) in the user's cache.
//
//   ~/.cache/cortado/boot/PLACES     [ digest of VERSIONS | digest of the image | the image ]
//
// PLACES is a digest of where cortado and the JDK are, and VERSIONS is when each last changed. So
// an upgrade of either replaces the file. A file appears by one rename, and one whose digests do
// not fit counts as missing.
#pragma once

#include <filesystem>
#include <memory>

#include "vm/jdk/accelerators/accelerators.hpp"

namespace cortado {

class BootImageFile : public BootImageStore {
 public:
  // Null if the user has no cache folder that is private.
  static std::unique_ptr<BootImageFile> open_default(const std::filesystem::path& java_home);

  BootImageFile(const std::filesystem::path& folder, const std::filesystem::path& executable,
                const std::filesystem::path& java_home);

  std::optional<std::string> read() override;
  void write(std::string_view image) override;

  static constexpr size_t most_files = 16;

 private:
  std::string header_for(std::string_view image) const;

  std::filesystem::path path_;
  std::string versions_;
};

}  // namespace cortado
