// Where the boot loader finds class files: the JDK's image, lib/modules, and then the folders and
// jars of -Xbootclasspath/a. The class cortado.VM comes from cortado.jar.
// The JDK's own libjimage and libzip do the reading.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vm/oops/constant_pool.hpp"
#include "vm/oops/metaspace.hpp"

namespace cortado {

struct ParsedClass;

struct BootClassFile {
  Bytes bytes;  // in the arena
  std::string source;
  bool is_from_image;
  const ParsedClass* parsed = nullptr;  // if that has been done ahead of time
};

class BootClassPath {
 public:
  // `appended` is a list of paths with colons between them. Throws StartupError.
  BootClassPath(const std::string& java_home, std::string_view appended);
  ~BootClassPath();

  // `module` is where the image would have the class; null skips the image.
  std::optional<BootClassFile> read(const Symbol* module, std::string_view class_name,
                                    MetadataArena& arena) const;
  std::optional<BootClassFile> read_from_image(std::string_view module, std::string_view class_name,
                                               MetadataArena& arena) const;
  // Any file of any jar or folder.
  std::optional<Bytes> read_from(std::string_view jar, const std::string& file,
                                 MetadataArena& arena) const;

  // If it is set, `read` asks it before the image: see vm/jdk/accelerators/read_ahead.hpp.
  std::optional<BootClassFile> (*take_prepared)(const Symbol* module,
                                                std::string_view class_name) = nullptr;

 private:
  class Image;
  class AppendedEntry;

  std::string java_home_;
  std::unique_ptr<Image> image_;
  std::vector<AppendedEntry> appended_;
};

}  // namespace cortado
