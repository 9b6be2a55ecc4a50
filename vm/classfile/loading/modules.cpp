#include "vm/classfile/loading/modules.hpp"

#include "vm/base/format.hpp"
#include "vm/base/memory/native_memory.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/monitors/identity_hash.hpp"

namespace cortado {
namespace {

const JdkField<Object*> loader_unnamed_module{"java/lang/ClassLoader", "unnamedModule"};

// Holds the tables' mutex, and counts what they allocate meanwhile.
class TableLock {
 public:
  explicit TableLock(Mutex& mutex) : lock_(mutex) {}

 private:
  MutexLock lock_;
  MemoryTagScope tag_{MemoryTag::Module};
};

std::string describe(const Module* module) {
  if (module->is_named()) return format("module {}", module->name->view());
  return format("unnamed module @{:#x}", identity_hash(module->object()));
}

std::string describe_refusal(const Klass* accessor, const Klass* target, std::string_view reason) {
  return format("class {} (in {}) cannot access class {} (in {}) because {}",
                accessor->external_name(), describe(accessor->package->module),
                target->external_name(), describe(target->package->module), reason);
}

}  // namespace

Object* Module::object() const {
  if (root != nullptr) return *root;
  return loader->is_boot() ? nullptr : loader_unnamed_module.get(loader->object());
}

size_t Modules::KeyHash::operator()(const Key& key) const noexcept {
  return reinterpret_cast<uintptr_t>(key.first) * 31 + reinterpret_cast<uintptr_t>(key.second);
}

Package* Modules::package_for_class(LoaderData* loader, std::string_view package_name) {
  const Symbol* name = loader->intern(package_name);
  const TableLock lock(mutex_);
  if (Package* known = package_named(loader, name)) return known;
  const Symbol* module_name = is_early_java_base(loader) ? java_base_name_ : nullptr;
  return add_package(module_named(loader, module_name), name);
}

Package* Modules::find_package(LoaderData* loader, std::string_view package_name) {
  const Symbol* name = find_symbol(package_name);
  const TableLock lock(mutex_);
  return package_named(loader, name);
}

void Modules::note_source(Package* package, std::string_view source) {
  const TableLock lock(mutex_);
  if (package->source == nullptr) package->source = intern(source);
}

std::vector<const Package*> Modules::used_boot_packages() {
  const TableLock lock(mutex_);
  std::vector<const Package*> used;
  for (const auto& [key, package] : packages_) {
    if (package->source != nullptr) used.push_back(package);
  }
  return used;
}

void Modules::note_first_class(const Klass* klass) {
  const TableLock lock(mutex_);
  if (klass->package->first_class == nullptr) klass->package->first_class = klass;
}

const Klass* Modules::first_class_in(LoaderData* loader, std::string_view package_name) {
  const Package* package = find_package(loader, package_name);
  const TableLock lock(mutex_);
  return package == nullptr ? nullptr : package->first_class;
}

const Symbol* Modules::boot_module_of(std::string_view package_name) {
  const Symbol* name = find_symbol(package_name);
  const TableLock lock(mutex_);
  if (!is_java_base_defined_) return java_base_name_;
  const Package* package = package_named(LoaderData::boot(), name);
  return package == nullptr ? nullptr : package->module->name;
}

Module* Modules::unnamed_module(LoaderData* loader) {
  const TableLock lock(mutex_);
  return module_named(loader, nullptr);
}

Modules::Defined Modules::define(const ModuleDefinition& definition) {
  const Module& wanted = definition.module;
  const TableLock lock(mutex_);
  if (wanted.name == java_base_name_ && is_early_java_base(wanted.loader)) {
    is_java_base_defined_ = true;
  } else if (std::string conflict = find_conflict(definition); !conflict.empty()) {
    return {nullptr, std::move(conflict)};
  }

  Module* module = module_named(wanted.loader, wanted.name);
  *module = wanted;
  for (const Symbol* name : definition.packages) {
    if (package_named(wanted.loader, name) == nullptr) add_package(module, name);
  }
  return {module, {}};
}

void Modules::add_reads(Module* from, const Module* to) {
  const TableLock lock(mutex_);
  if (to == nullptr) {
    from->reads_all_unnamed = true;
  } else if (!reads(from, to)) {
    reads_.emplace(from, to);
  }
}

void Modules::export_to(Package* package, const Module* to) {
  const TableLock lock(mutex_);
  if (to == nullptr) {
    package->is_exported_to_unnamed = true;
  } else {
    qualified_exports_.emplace(package, to);
  }
}

void Modules::export_to_all(Package* package) {
  const TableLock lock(mutex_);
  package->is_exported_to_all = true;
}

Modules::Graph Modules::named_graph() {
  const TableLock lock(mutex_);
  Graph graph;
  for (const auto& [key, module] : modules_) {
    if (module->is_named()) graph.modules.push_back(module);
  }
  for (const auto& [key, package] : packages_) {
    if (package->module->is_named()) graph.packages.push_back(package);
  }
  for (const auto& [from, to] : reads_) {
    const auto* read = static_cast<const Module*>(to);
    if (read->is_named()) graph.reads.emplace_back(static_cast<const Module*>(from), read);
  }
  for (const auto& [package, to] : qualified_exports_) {
    const auto* user = static_cast<const Module*>(to);
    if (!user->is_named()) continue;
    graph.qualified_exports.emplace_back(static_cast<const Package*>(package), user);
  }
  return graph;
}

std::optional<std::string> Modules::access_problem(const Klass* accessor, const Klass* target) {
  const Module* from = accessor->package->module;
  const Module* to = target->package->module;
  if (from == to) return std::nullopt;

  const TableLock lock(mutex_);
  if (!reads(from, to)) {
    return describe_refusal(accessor, target,
                            format("{} does not read {}", describe(from), describe(to)));
  }
  if (!is_exported(target->package, from)) {
    return describe_refusal(accessor, target,
                            format("{} does not export {} to {}", describe(to),
                                   with_dots(target->package->name->view()), describe(from)));
  }
  return std::nullopt;
}

void Modules::forget_dying_loaders() {
  const auto is_gone = [](const void* module) {
    return !static_cast<const Module*>(module)->loader->is_reached;
  };
  const TableLock lock(mutex_);
  std::erase_if(modules_, [&](const auto& entry) { return is_gone(entry.second); });
  std::erase_if(packages_, [&](const auto& entry) { return is_gone(entry.second->module); });
  std::erase_if(reads_,
                [&](const Key& edge) { return is_gone(edge.first) || is_gone(edge.second); });
  std::erase_if(qualified_exports_, [&](const Key& edge) {
    return is_gone(static_cast<const Package*>(edge.first)->module) || is_gone(edge.second);
  });
}

// Makes the module on first use.
Module* Modules::module_named(LoaderData* loader, const Symbol* name) {
  const auto found = modules_.find({loader, name});
  if (found != modules_.end()) return found->second;
  auto* module = loader->arena.make<Module>();
  *module = {.name = name, .loader = loader};
  return modules_[{loader, name}] = module;
}

Package* Modules::package_named(LoaderData* loader, const Symbol* name) const {
  const auto found = packages_.find({loader, name});
  return found == packages_.end() ? nullptr : found->second;
}

Package* Modules::add_package(Module* module, const Symbol* name) {
  auto* package = module->loader->arena.make<Package>();
  *package = {.name = name, .module = module};
  return packages_[{module->loader, name}] = package;
}

std::string Modules::find_conflict(const ModuleDefinition& definition) const {
  const Module& wanted = definition.module;
  if (modules_.contains({wanted.loader, wanted.name})) {
    return format("Module {} is already defined", wanted.name->view());
  }
  for (const Symbol* name : definition.packages) {
    const Package* taken = package_named(wanted.loader, name);
    if (taken == nullptr) continue;
    const std::string owner = taken->module->is_named()
                                  ? format("another module, {},", taken->module->name->view())
                                  : "the unnamed module";
    return format("Package {} for module {} is already in {} defined to the class loader",
                  name->view(), wanted.name->view(), owner);
  }
  return {};
}

bool Modules::is_early_java_base(const LoaderData* loader) const {
  return loader->is_boot() && !is_java_base_defined_;
}

bool Modules::reads(const Module* from, const Module* to) const {
  if (!from->is_named() || to->name == java_base_name_) return true;
  return (from->reads_all_unnamed && !to->is_named()) || reads_.contains({from, to});
}

bool Modules::is_exported(const Package* package, const Module* to) const {
  const Module* owner = package->module;
  if (!owner->is_named() || owner->is_open || package->is_exported_to_all) return true;
  return (package->is_exported_to_unnamed && !to->is_named()) ||
         qualified_exports_.contains({package, to});
}

}  // namespace cortado
