// A temporary folder for a test's files.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "services/common/text.hpp"
#include "vm/base/check.hpp"

namespace cortado {

class ScratchFolder {
 public:
  ScratchFolder() {
    // Every test thereby checks a path with a space, too.
    std::string pattern = std::filesystem::temp_directory_path() / "cortado test-XXXXXX";
    check(mkdtemp(pattern.data()) != nullptr, "cannot make a temporary folder");
    root_ = std::filesystem::canonical(pattern);
  }
  ~ScratchFolder() { std::filesystem::remove_all(root_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string path(const std::string& name = "") const {
    return name.empty() ? root_ : root_ / name;
  }

  // Makes the folders on the way, and returns the whole path.
  std::string write(const std::string& name, std::string_view content) const {
    std::filesystem::create_directories((root_ / name).parent_path());
    check(write_whole_file(path(name), content), "cannot write a test's file");
    return path(name);
  }

  std::string read(const std::string& name) const { return read_whole_file(path(name)).value(); }

 private:
  std::filesystem::path root_;
};

}  // namespace cortado
