#include "vm/classfile/loading/modules.hpp"

#include <gtest/gtest.h>

#include "vm/classfile/loading/loader_data.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

class ModulesTest : public testing::Test {
 protected:
  Modules::Defined define(std::string_view name, std::initializer_list<std::string_view> packages,
                          bool is_open = false) {
    ModuleDefinition definition{
        .module = {.name = intern(name), .loader = LoaderData::boot(), .is_open = is_open}};
    for (const std::string_view package : packages) definition.packages.push_back(intern(package));
    return modules().define(definition);
  }

  Klass* class_named(std::string_view name) {
    auto* klass = LoaderData::boot()->arena.make<Klass>();
    klass->name = intern(name);
    klass->package = modules().package_for_class(LoaderData::boot(), package_of(name));
    return klass;
  }

  // The reason why the access is refused, or "allowed".
  std::string access(std::string_view accessor, std::string_view target) {
    const auto problem = modules().access_problem(class_named(accessor), class_named(target));
    return problem ? problem->substr(problem->find("because")) : "allowed";
  }

  Package* package(std::string_view name) {
    return modules().find_package(LoaderData::boot(), name);
  }

  Modules& modules() const { return *vm_.modules; }

 private:
  Vm vm_;
};

TEST_F(ModulesTest, ClassesLoadedBeforeJavaBaseIsDefinedEndUpInIt) {
  EXPECT_EQ(modules().boot_module_of("java/sql"), intern("java.base"));
  const Klass* early = class_named("java/lang/Object");
  const Module* java_base = define("java.base", {"java/lang", "java/util"}).module;
  EXPECT_EQ(early->package->module, java_base);

  EXPECT_EQ(modules().boot_module_of("java/util"), intern("java.base"));
  EXPECT_EQ(modules().boot_module_of("java/sql"), nullptr);
  EXPECT_FALSE(class_named("appended/Main")->package->module->is_named());
  EXPECT_EQ(define("java.base", {}).conflict, "Module java.base is already defined");
}

TEST_F(ModulesTest, ARefusedDefinitionChangesNothing) {
  define("java.base", {"java/lang"});
  EXPECT_EQ(define("lib", {"lib", "java/lang"}).conflict,
            "Package java/lang for module lib is already in another module, java.base, defined to "
            "the class loader");
  EXPECT_EQ(package("lib"), nullptr);
  EXPECT_NE(define("lib", {"lib"}).module, nullptr);
}

TEST_F(ModulesTest, AccessNeedsBothAReadAndAnExport) {
  define("java.base", {});
  Module* app = define("app", {"app"}).module;
  Module* other = define("other", {"other"}).module;
  const Module* lib = define("lib", {"lib/spi", "lib/impl"}).module;
  EXPECT_EQ(access("lib/spi/A", "lib/impl/B"), "allowed");
  EXPECT_EQ(access("app/A", "lib/spi/B"), "because module app does not read module lib");

  modules().add_reads(app, lib);
  modules().add_reads(other, lib);
  modules().export_to(package("lib/spi"), app);
  EXPECT_EQ(access("app/A", "lib/spi/B"), "allowed");
  EXPECT_EQ(access("app/A", "lib/impl/B"),
            "because module lib does not export lib.impl to module app");
  EXPECT_NE(access("other/A", "lib/spi/B"), "allowed");

  modules().export_to_all(package("lib/spi"));
  EXPECT_EQ(access("other/A", "lib/spi/B"), "allowed");
}

TEST_F(ModulesTest, EdgesToAllUnnamedModulesLeaveNamedOnesOut) {
  define("java.base", {"internal"});
  Module* app = define("app", {"app"}).module;
  define("open", {"open"}, true);
  EXPECT_EQ(access("Main", "open/A"), "allowed");
  EXPECT_NE(access("Main", "internal/A"), "allowed");
  EXPECT_NE(access("app/A", "Main"), "allowed");

  modules().export_to(package("internal"), nullptr);
  modules().add_reads(app, nullptr);
  EXPECT_EQ(access("Main", "internal/A"), "allowed");
  EXPECT_EQ(access("app/A", "Main"), "allowed");
  EXPECT_NE(access("app/A", "internal/A"), "allowed");
  EXPECT_NE(access("app/A", "open/A"), "allowed");
}

TEST_F(ModulesTest, APackageKeepsTheSourceOfItsFirstClass) {
  define("java.base", {"java/lang", "java/util"});
  const Klass* list = class_named("java/util/List");
  modules().note_source(list->package, "first");
  modules().note_source(list->package, "second");
  EXPECT_EQ(list->package->source, intern("first"));
  EXPECT_EQ(modules().used_boot_packages(), std::vector<const Package*>{list->package});
}

}  // namespace
}  // namespace cortado
