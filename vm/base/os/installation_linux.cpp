#include <filesystem>

#include "vm/base/os/installation.hpp"

namespace cortado {

std::string cortado_jar() {
  std::error_code ignored;
  const std::filesystem::path executable = std::filesystem::read_symlink("/proc/self/exe", ignored);
  return executable.parent_path().parent_path() / "lib" / "cortado.jar";
}

std::filesystem::path vm_executable() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("cortado");
}

}  // namespace cortado
