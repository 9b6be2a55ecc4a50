#include "vm/jdk/accelerators/image_classes.hpp"

#include "vm/base/flags.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// The platform loader and the application's. Any other may make its classes as it likes.
bool is_built_in(const LoaderData* loader) {
  return !loader->is_boot() && loader->object_class()->loader->is_boot() &&
         loader->object_class()->name->view().starts_with("jdk/internal/loader/ClassLoaders$");
}

}  // namespace

void note_defined_by_loader(const Klass* klass) {
  if (klass->package->module->is_in_image && is_built_in(klass->loader)) {
    vm().modules->note_first_class(klass);
  }
}

Klass* define_from_image(LoaderData* loader, std::string_view name) {
  if (!vm().flags.UseSharedSpaces) return nullptr;
  const Klass* first = vm().modules->first_class_in(loader, package_of(name));
  if (first == nullptr || !is_class_name(name)) return nullptr;
  const std::optional<BootClassFile> file =
      vm().classes->boot_path->read(first->package->module->name, name, loader->arena);
  if (!file) return nullptr;
  return define_class({.class_file = file->bytes,
                       .loader = loader,
                       .expected_name = name,
                       .source = file->source,
                       .protection_domain = jdk::class_protection_domain.get(first->mirror()),
                       .is_from_image = true,
                       .parsed = file->parsed});
}

}  // namespace cortado
