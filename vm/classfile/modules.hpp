// Modules and packages, as far as the VM needs them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "vm/runtime/handles.hpp"

namespace cortado {

struct Module {
  const Symbol* name = nullptr;     // null for a loader's unnamed module
  const Symbol* version = nullptr;  // may be null
  LoaderData* loader = nullptr;

  bool is_named() const { return name != nullptr; }
  // The java.lang.Module; null early in boot, until the library has defined it.
  Object* object() const;
};

// A run-time package: there is one for each loader and name.
struct Package {
  const Symbol* name = nullptr;  // with slashes; empty for the unnamed package
  Module* module = nullptr;
};

// None of these collects.
class Modules {
 public:
  // For a class that is being defined. A package that no named module claimed goes to the loader's
  // unnamed module or, for the boot loader before java.base is defined, to java.base.
  Package* package_for_class(LoaderData* loader, std::string_view package_name);

  // The module of the class image in which the boot loader looks for this package, if any.
  const Symbol* boot_module_of(std::string_view package_name);

  // Why a public class cannot be used from `accessor`'s module, as IllegalAccessError's message.
  std::optional<std::string> access_problem(const Klass* accessor, const Klass* target);
};

}  // namespace cortado
