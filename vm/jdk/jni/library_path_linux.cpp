#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "vm/base/format.hpp"
#include "vm/jdk/jni/library_path.hpp"

namespace cortado {
namespace {

// The folders are compiled into HotSpot. Debian's packages, which Ubuntu rebuilds, change them.
constexpr std::string_view usual_folders = "/usr/lib64:/lib64:/lib:/usr/lib";
constexpr std::string_view debian_folders =
    "/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:/usr/lib/x86_64-linux-gnu:/usr/lib/jni:"
    "/lib:/usr/lib";

// Lines of the JDK's `release` file. Ubuntu's older packages have the third.
constexpr std::string_view debian_builders[] = {
    R"(IMPLEMENTOR="Debian")", R"(IMPLEMENTOR="Ubuntu")", R"(IMPLEMENTOR="Private Build")"};

bool is_debian_package(const std::string& java_home) {
  std::ifstream release(java_home + "/release");
  for (std::string line; std::getline(release, line);) {
    if (std::ranges::count(debian_builders, line) != 0) return true;
  }
  return false;
}

}  // namespace

std::string native_library_path(const std::string& java_home) {
  const char* from_environment = std::getenv("LD_LIBRARY_PATH");
  return format("{}{}/usr/java/packages/lib:{}",
                from_environment != nullptr ? from_environment : "",
                from_environment != nullptr ? ":" : "",
                is_debian_package(java_home) ? debian_folders : usual_folders);
}

}  // namespace cortado
