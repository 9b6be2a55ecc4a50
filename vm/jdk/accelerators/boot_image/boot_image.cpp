#include "vm/jdk/accelerators/boot_image/boot_image.hpp"

#include <algorithm>

#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/accelerators/boot_image/module_graph.hpp"
#include "vm/jdk/accelerators/boot_image/object_graph.hpp"
#include "vm/jdk/accelerators/cached_file.hpp"
#include "vm/runtime/boot_options.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const JdkClass class_loaders{"jdk/internal/loader/ClassLoaders"};
const JdkClass archived_loaders{"jdk/internal/loader/ArchivedClassLoaders"};
const JdkMethod archive_boot_layer{"jdk/internal/module/ArchivedBootLayer", "archive",
                                   "(Ljava/lang/ModuleLayer;)V"};

// --add-opens, --module-path, -Xbootclasspath/a and their kin have become these.
bool shapes_module_graph(const std::pair<std::string, std::string>& property) {
  const std::string& key = property.first;
  return key.starts_with("jdk.module.") || key.starts_with("jdk.boot.") ||
         key.starts_with("jdk.system.module.");
}

Object* static_field(const JdkClass& holder, std::string_view name) {
  return holder.get()->mirror()->get<Object*>(jdk_field(holder.get(), name).offset);
}

void save(CachedFile& store) {
  const Object* loaders = static_field(archived_loaders, "archivedClassLoaders");
  const Object* layer = static_field(jdk::system, "bootLayer");
  const std::optional<boot_image::GraphWriter> graph =
      boot_image::GraphWriter::of({loaders, layer});
  if (!graph) return;
  boot_image::Writer image;
  graph->write(image);
  image.number(graph->number_of(loaders));
  image.number(graph->number_of(layer));
  write_modules(image, *graph);
  store.write(image.bytes);
}

void restore(boot_image::Reader image) {
  const std::optional<boot_image::RestoredGraph> graph = boot_image::restore_graph(image);
  // Once the library has made loaders of its own, it is too late to hand it others.
  if (!graph || class_loaders.get()->is_initialized()) return;

  const Klass* holder = archived_loaders.initialized();
  holder->mirror()->set<Object*>(jdk_field(holder, "archivedClassLoaders").offset,
                                 graph->objects->at(image.number()));
  archive_boot_layer.call(Handle(graph->objects->at(image.number())));
  restore_modules(image, *graph);
  // Running code takes it for granted that an object's class is initialized.
  for (Klass* klass : graph->classes) initialize_class(klass);
}

}  // namespace

void boot_modules_with_image(void (*run_init_phase2)()) {
  CachedFile* store = vm().options->boot_image;
  if (store == nullptr || std::ranges::any_of(vm().options->properties, shapes_module_graph)) {
    return run_init_phase2();
  }
  const std::optional<std::string> image = store->read();
  if (image) restore({*image});
  run_init_phase2();
  if (!image) save(*store);
}

}  // namespace cortado
