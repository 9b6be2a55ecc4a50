// All that class loading shares between threads. Only the files of this folder, and boot, use it.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "vm/classfile/loading/boot_class_path.hpp"
#include "vm/classfile/loading/loader_constraints.hpp"
#include "vm/classfile/loading/loader_data.hpp"

namespace cortado {

class LoadRequest;

class ClassRegistry {
 public:
  explicit ClassRegistry(Metaspace& space) : boot_loader(space, nullptr) {}

  LoaderData boot_loader;
  std::unique_ptr<BootClassPath> boot_path;
  Klass* mirror_klass =
      nullptr;  // java.lang.Class; classes loaded before it get their mirrors late
  std::array<Klass*, std::size(basic_type_table)> primitives{};

  LoaderConstraints constraints;

  Mutex mutex;  // for the lists below
  std::vector<std::unique_ptr<LoaderData>> loaders;
  // One for each hidden class that can die alone, and for each trial of a definition.
  std::vector<std::unique_ptr<Cohort>> lone_classes;
  std::vector<Klass*> all_classes;
  size_t defined_count = 0;
  size_t unloaded_count = 0;
  std::atomic<size_t> metadata_after_collection = 0;  // of mortal cohorts, in bytes
  std::atomic<size_t> failed_definitions = 0;
  std::vector<const LoadRequest*> load_requests;
  Condition load_request_ended;

  Mutex state_mutex;  // for every Klass::state
  Condition initialization_ended;
};

// Boot's first step: loads Object and Class, and makes the primitive types.
void load_first_classes();

// Gives a new class its mirror. Before java.lang.Class is loaded, it does nothing.
void create_mirror(Klass* klass, const Handle& protection_domain = {},
                   const Handle& class_data = {});

// Adds a class to the list that for_each_class walks.
void publish_class(Klass* klass);

// Sets `super` and `interfaces`, and what follows from them: the display and the itable's keys.
void set_supertypes(Klass& klass, Klass* super, std::span<Klass* const> interfaces);

// Null if the boot loader has no such file. If another thread got there first, the result is that
// thread's class.
Klass* define_boot_class(std::string_view name);

}  // namespace cortado
