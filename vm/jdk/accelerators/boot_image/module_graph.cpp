#include "vm/jdk/accelerators/boot_image/module_graph.hpp"

#include <algorithm>

#include "vm/classfile/loading/modules.hpp"
#include "vm/jdk/natives/module.hpp"
#include "vm/oops/symbol.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::boot_image {
namespace {

void write_module(Writer& image, const Module* module, const Modules::Graph& graph) {
  image.text(module->name->view());
  image.text(module->version != nullptr ? module->version->view() : "");
  image.number(module->is_open ? 1 : 0);
  const auto is_its = [&](const Package* package) { return package->module == module; };
  image.number(std::ranges::count_if(graph.packages, is_its));
  for (const Package* package : graph.packages) {
    if (!is_its(package)) continue;
    image.text(package->name->view());
    image.number(package->is_exported_to_all ? 1 : 0);
  }
}

void restore_module(Reader& image, const Handle& object) {
  ModuleDefinition definition;
  Module& module = definition.module;
  module.loader = loader_of_module(object.get());
  module.name = intern(image.text());
  const std::string_view version = image.text();
  module.version = version.empty() ? nullptr : intern(version);
  module.is_open = image.number() != 0;
  module.is_in_image = true;

  std::vector<std::string_view> exported;
  for (uint32_t left = image.number(); left > 0; left--) {
    definition.packages.push_back(intern(image.text()));
    if (image.number() != 0) exported.push_back(definition.packages.back()->view());
  }
  define_module(object, definition);
  for (const std::string_view name : exported) {
    vm().modules->export_to_all(vm().modules->find_package(module.loader, name));
  }
}

}  // namespace

void write_modules(Writer& image, const GraphWriter& objects) {
  const Modules::Graph graph = vm().modules->named_graph();
  const auto write_number = [&](const Module* module) {
    image.number(objects.number_of(module->object()));
  };
  image.number(graph.modules.size());
  for (const Module* module : graph.modules) {
    write_number(module);
    write_module(image, module, graph);
  }
  image.number(graph.reads.size());
  for (const auto& [reader, read] : graph.reads) {
    write_number(reader);
    write_number(read);
  }
  image.number(graph.qualified_exports.size());
  for (const auto& [package, user] : graph.qualified_exports) {
    write_number(package->module);
    image.text(package->name->view());
    write_number(user);
  }
}

void restore_modules(Reader& image, const RestoredGraph& objects) {
  Modules& modules = *vm().modules;
  const auto read_module = [&] {
    return std::bit_cast<Module*>(jdk::module_data.get(objects.objects->at(image.number())));
  };
  for (uint32_t left = image.number(); left > 0; left--) {
    restore_module(image, objects.objects->at(image.number()));
  }
  for (uint32_t left = image.number(); left > 0; left--) {
    Module* reader = read_module();
    modules.add_reads(reader, read_module());
  }
  for (uint32_t left = image.number(); left > 0; left--) {
    LoaderData* loader = read_module()->loader;
    Package* package = modules.find_package(loader, image.text());
    modules.export_to(package, read_module());
  }
}

}  // namespace cortado::boot_image
