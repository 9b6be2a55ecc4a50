// What the launcher tells the VM before it boots. `vm().options` points to it from then on.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace cortado {

class CachedFile;

// One -ea or -da option.
struct AssertionOption {
  std::string name;  // a class, or a package without its "..."; with dots
  bool is_package;
  bool enabled;
};

enum class VerifiedClasses : uint8_t { None, OutsideJdk, All };

// What the command line and the environment say, other than the -XX flags.
struct BootOptions {
  std::string java_home;
  int release = 0;  // the JDK's feature release, such as 17

  // In order; a later one wins. Boot adds the java.vm.* properties, java.home and library paths.
  std::vector<std::pair<std::string, std::string>> properties;
  std::vector<std::string> vm_arguments;  // as RuntimeMXBean.getInputArguments gives them

  bool user_assertions = false;
  bool system_assertions = false;
  std::vector<AssertionOption> assertions;
  bool enable_preview = false;
  VerifiedClasses verified_classes = VerifiedClasses::OutsideJdk;
  // For the accelerators. Null for none.
  CachedFile* boot_image = nullptr;
  CachedFile* reading_list = nullptr;
};

}  // namespace cortado
