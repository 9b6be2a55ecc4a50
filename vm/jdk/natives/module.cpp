// How java.lang.Module and BootLoader tell the VM about modules (vm/classfile/loading/modules.hpp).
#include "vm/jdk/natives/module.hpp"

#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const Symbol* symbol_or_null(LoaderData* loader, const Object* string) {
  return string == nullptr ? nullptr : loader->intern(string_text(string));
}

std::string package_name(const Object* dotted_name) {
  return with_slashes(string_text(require_non_null(dotted_name)));
}

// The library defines only the named modules. An unnamed one is known by its loader.
Module* module_of(jobject reference) {
  const Object* object = require_non_null(resolve(reference));
  if (jdk::module_name.get(object) == nullptr) {
    return vm().modules->unnamed_module(loader_of_module(object));
  }
  auto* module = std::bit_cast<Module*>(jdk::module_data.get(object));
  if (module == nullptr) {
    throw_new(errors::illegal_argument, "Module {} is not defined",
              string_text(jdk::module_name.get(object)));
  }
  return module;
}

void check_may_define_package(const LoaderData* loader, std::string_view name) {
  if (loader->is_privileged() || (name != "java" && !name.starts_with("java/"))) return;
  throw_new(errors::illegal_argument,
            "Class loader (instance of): {} tried to define prohibited package name: {}",
            loader->object()->klass()->external_name(), with_dots(name));
}

std::vector<const Symbol*> package_symbols(LoaderData* loader, const Array* names) {
  std::vector<const Symbol*> symbols;
  for (int32_t i = 0; names != nullptr && i < names->length(); i++) {
    const std::string name = package_name(names->at(i));
    check_may_define_package(loader, name);
    symbols.push_back(loader->intern(name));
  }
  return symbols;
}

// The classes that boot has loaded so far had no java.lang.Module to point to.
void adopt_early_classes(const Module* java_base) {
  const auto adopt = [&](Klass* klass) {
    jdk::class_module.set(klass->mirror(), java_base->object());
  };
  for (const BasicType type : primitive_types) adopt(primitive_klass(type));
  adopt(primitive_klass(BasicType::Void));
  for_each_class(adopt);
}

// Null if there is no need to export it, because its module exports everything.
Package* package_to_export(jobject from, jstring dotted_name) {
  const Module* module = module_of(from);
  if (!module->is_named() || module->is_open) return nullptr;
  const std::string name = package_name(resolve(dotted_name));
  Package* package = vm().modules->find_package(module->loader, name);
  if (package == nullptr || package->module != module) {
    throw_new(errors::illegal_argument, "Package {} not found in from_module {}", name,
              module->name->view());
  }
  return package;
}

}  // namespace

LoaderData* loader_of_module(const Object* module) {
  return LoaderData::of(jdk::module_loader.get(module));
}

void define_module(const Handle& object, ModuleDefinition definition) {
  Module& wanted = definition.module;
  if (!wanted.is_named()) throw_new(errors::illegal_argument, "Module name cannot be null");
  const bool is_java_base = wanted.name->view() == "java.base";
  if (is_java_base && !wanted.loader->is_boot()) {
    throw_new(errors::illegal_argument, "Class loader must be the boot class loader");
  }

  wanted.root = wanted.loader->keep(object.get());
  const Modules::Defined defined = vm().modules->define(definition);
  if (defined.module == nullptr) throw_new(errors::illegal_state, defined.conflict);
  jdk::module_data.set(object, std::bit_cast<int64_t>(defined.module));
  if (is_java_base) adopt_early_classes(defined.module);
}

CORTADO_ENTRY void JVM_DefineModule(JNIEnv*, jobject module, jboolean is_open, jstring version,
                                    jstring location, jobjectArray packages) {
  enter_vm([&] {
    const Handle object = require_non_null(resolve(module));
    LoaderData* loader = loader_of_module(object.get());
    const Module wanted{
        .name = symbol_or_null(loader, jdk::module_name.get(object)),
        .version = symbol_or_null(loader, resolve(version)),
        .loader = loader,
        .is_open = is_open != JNI_FALSE,
        .is_in_image = location != nullptr && string_text(resolve(location)).starts_with("jrt:/")};
    define_module(object, {wanted, package_symbols(loader, resolve_array(packages))});
  });
}

CORTADO_ENTRY void JVM_SetBootLoaderUnnamedModule(JNIEnv*, jobject module) {
  enter_vm([&] { module_of(module)->root = LoaderData::boot()->keep(resolve(module)); });
}

// A null `to` stands for all unnamed modules.
CORTADO_ENTRY void JVM_AddReadsModule(JNIEnv*, jobject from, jobject to) {
  enter_vm([&] { vm().modules->add_reads(module_of(from), to ? module_of(to) : nullptr); });
}

CORTADO_ENTRY void JVM_AddModuleExports(JNIEnv*, jobject from, jstring name, jobject to) {
  enter_vm([&] {
    Package* package = package_to_export(from, name);
    if (package != nullptr) vm().modules->export_to(package, module_of(to));
  });
}

CORTADO_ENTRY void JVM_AddModuleExportsToAllUnnamed(JNIEnv*, jobject from, jstring name) {
  enter_vm([&] {
    Package* package = package_to_export(from, name);
    if (package != nullptr) vm().modules->export_to(package, nullptr);
  });
}

CORTADO_ENTRY void JVM_AddModuleExportsToAll(JNIEnv*, jobject from, jstring name) {
  enter_vm([&] {
    Package* package = package_to_export(from, name);
    if (package != nullptr) vm().modules->export_to_all(package);
  });
}

// Where the boot loader got the package's classes from; null if it has loaded none.
CORTADO_ENTRY jobject JVM_GetSystemPackage(JNIEnv*, jstring name) {
  return enter_vm([&]() -> Object* {
    const Package* package =
        vm().modules->find_package(LoaderData::boot(), package_name(resolve(name)));
    if (package == nullptr || package->source == nullptr) return nullptr;
    return new_string(package->source->view());
  });
}

CORTADO_ENTRY jobject JVM_GetSystemPackages(JNIEnv*) {
  return enter_vm([&] {
    const std::vector<const Package*> packages = vm().modules->used_boot_packages();
    const ArrayHandle names =
        new_array_of(jdk::string.get(), static_cast<int32_t>(packages.size()));
    for (size_t i = 0; i < packages.size(); i++) {
      names.put(i, new_string(packages[i]->name->view()));
    }
    return names.get();
  });
}

}  // namespace cortado
