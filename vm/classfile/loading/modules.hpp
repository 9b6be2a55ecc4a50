// Modules and packages, as far as the VM needs them.
//
// Before modules, `public` meant "for everybody". Now a public class of another module can be used
// only if two parties agree:
//
//   module app  ------------ reads ------------>  module lib
//    class Main                                    package lib/api    exported to everybody
//                                                  package lib/spi    exported to some modules
//                                                  package lib/impl   not exported
//
// The class library does the hard part. It parses module-info, resolves `requires` and tells the VM
// the outcome, one edge at a time. The VM keeps just enough to check access when it resolves a
// reference, and to know where the boot loader finds a package. `opens` concerns reflection, which
// the library checks itself.
//
// Every class is in a Package, and every Package is in one Module for good. What no named module
// claims belongs to its loader's unnamed module, which reads and exports everything. Edges are
// added and never removed, so an access that was allowed once need not be checked again.
//
// The first few hundred classes load before any java.lang.Module can exist. So java.base is made
// by the VM, without an object, and gets one when the library defines it.
//
// HotSpot calls these ModuleEntry and PackageEntry, and has a table of each for every loader.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "vm/base/sync/mutex.hpp"
#include "vm/runtime/roots/handles.hpp"

namespace cortado {

struct Module {
  const Symbol* name = nullptr;     // null for a loader's unnamed module
  const Symbol* version = nullptr;  // may be null
  LoaderData* loader = nullptr;
  Object** root = nullptr;
  bool is_open = false;  // exports every package
  bool reads_all_unnamed = false;
  bool is_in_image = false;  // it comes from the JDK's run-time image

  bool is_named() const { return name != nullptr; }
  // The java.lang.Module; null early in boot, until the library has defined it.
  Object* object() const;
};

// A run-time package: there is one for each loader and name.
struct Package {
  const Symbol* name = nullptr;  // with slashes; empty for the unnamed package
  Module* module = nullptr;
  bool is_exported_to_all = false;
  bool is_exported_to_unnamed = false;
  // Where the boot loader read its first class: "jrt:/java.base", or an -Xbootclasspath/a entry.
  const Symbol* source = nullptr;
  const Klass* first_class = nullptr;  // only for those of vm/jdk/accelerators/image_classes.hpp
};

struct ModuleDefinition {
  Module module;
  std::vector<const Symbol*> packages;
};

// The caller is in the VM. None of these collects or throws a Java exception.
class Modules {
 public:
  // For a class that is being defined. A package that no named module claimed goes to the loader's
  // unnamed module or, for the boot loader before java.base is defined, to java.base.
  Package* package_for_class(LoaderData* loader, std::string_view package_name);
  // Null if neither a class nor a module has brought it into being.
  Package* find_package(LoaderData* loader, std::string_view package_name);
  // The boot loader has read a class of this package from `source`.
  void note_source(Package* package, std::string_view source);
  // The packages that have a source.
  std::vector<const Package*> used_boot_packages();
  void note_first_class(const Klass* klass);
  // Null if none has been noted.
  const Klass* first_class_in(LoaderData* loader, std::string_view package_name);

  // The module of the class image in which the boot loader looks for this package, if any.
  const Symbol* boot_module_of(std::string_view package_name);

  Module* unnamed_module(LoaderData* loader);

  struct Defined {
    Module* module;  // null if the name or one of the packages is taken; then nothing has changed
    std::string conflict;
  };
  Defined define(const ModuleDefinition& definition);

  // A null `to` stands for all unnamed modules.
  void add_reads(Module* from, const Module* to);
  void export_to(Package* package, const Module* to);
  void export_to_all(Package* package);

  // All that concerns the named modules alone.
  struct Graph {
    std::vector<const Module*> modules;
    std::vector<const Package*> packages;
    std::vector<std::pair<const Module*, const Module*>> reads;
    std::vector<std::pair<const Package*, const Module*>> qualified_exports;
  };
  Graph named_graph();

  // Why a public class cannot be used from `accessor`'s module, as IllegalAccessError's message.
  std::optional<std::string> access_problem(const Klass* accessor, const Klass* target);

  // See unloading.hpp. An edge keeps neither of its ends alive.
  void forget_dying_loaders();

 private:
  using Key = std::pair<const void*, const void*>;
  struct KeyHash {
    size_t operator()(const Key& key) const noexcept;
  };

  // These need the mutex held.
  Module* module_named(LoaderData* loader, const Symbol* name);
  Package* package_named(LoaderData* loader, const Symbol* name) const;
  Package* add_package(Module* module, const Symbol* name);
  std::string find_conflict(const ModuleDefinition& definition) const;
  bool is_early_java_base(const LoaderData* loader) const;
  bool reads(const Module* from, const Module* to) const;
  bool is_exported(const Package* package, const Module* to) const;

  const Symbol* java_base_name_ = intern("java.base");
  Mutex mutex_;
  bool is_java_base_defined_ = false;
  std::unordered_map<Key, Module*, KeyHash> modules_;    // by loader and name
  std::unordered_map<Key, Package*, KeyHash> packages_;  // by loader and name
  std::unordered_set<Key, KeyHash> reads_;               // reader, and the module it reads
  std::unordered_set<Key, KeyHash> qualified_exports_;   // package, and a module that may use it
};

}  // namespace cortado
