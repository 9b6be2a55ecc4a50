// Which classes run their `assert` statements, according to -ea and -da.

#include <vector>

#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/jdk/object_arrays.hpp"
#include "vm/runtime/boot_options.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

constexpr std::string_view directives_name = "java/lang/AssertionStatusDirectives";
const JdkClass directives_class{directives_name};
const JdkField<bool> directives_default{directives_name, "deflt"};

// The options of one kind, as two parallel arrays.
struct DirectiveList {
  bool is_package;
  JdkField<Array*> names;
  JdkField<Array*> enabled;
};

const DirectiveList directive_lists[] = {
    {false, {directives_name, "classes"}, {directives_name, "classEnabled"}},
    {true, {directives_name, "packages"}, {directives_name, "packageEnabled"}},
};

// The last option about exactly this class or package.
std::optional<bool> option_for(std::string_view name, bool is_package) {
  std::optional<bool> enabled;
  for (const AssertionOption& option : vm().options->assertions) {
    if (option.is_package == is_package && option.name == name) enabled = option.enabled;
  }
  return enabled;
}

// The innermost package with an option decides. The unnamed package contains no other.
std::optional<bool> package_option_for(std::string_view class_name) {
  size_t end = class_name.rfind('.');
  if (end == std::string_view::npos) return option_for("", true);
  for (; end != std::string_view::npos; end = class_name.rfind('.', end - 1)) {
    if (const auto enabled = option_for(class_name.substr(0, end), true)) return enabled;
  }
  return std::nullopt;
}

bool wants_assertions(const Klass* klass) {
  if (klass->kind != KlassKind::Instance) return false;
  const std::string name = klass->external_name();
  if (const auto enabled = option_for(name, false)) return *enabled;
  if (const auto enabled = package_option_for(name)) return *enabled;
  return klass->loader->is_boot() ? vm().options->system_assertions : vm().options->user_assertions;
}

void fill_directives(const Handle& directives, const DirectiveList& list) {
  std::vector<std::string_view> names;
  std::vector<uint8_t> enabled;
  for (const AssertionOption& option : vm().options->assertions) {
    if (option.is_package != list.is_package) continue;
    names.emplace_back(option.name);
    enabled.push_back(option.enabled);
  }
  list.names.set(directives, new_array_from(jdk::string, names, [](std::string_view name) {
                   return new_string(name);
                 }));
  Array* flags = new_array_of(BasicType::Boolean, static_cast<int32_t>(enabled.size()));
  std::copy(enabled.begin(), enabled.end(), flags->elements<uint8_t>().begin());
  list.enabled.set(directives, flags);
}

}  // namespace

CORTADO_ENTRY jboolean JVM_DesiredAssertionStatus(JNIEnv*, jclass /*unused*/, jclass mirror) {
  return enter_vm([&] { return wants_assertions(resolve_klass(mirror)); });
}

// A loader asks for all the options once the program sets a status of its own.
CORTADO_ENTRY jobject JVM_AssertionStatusDirectives(JNIEnv*, jclass /*unused*/) {
  return enter_vm([&] {
    const Handle directives = new_instance(directives_class.initialized());
    for (const DirectiveList& list : directive_lists) fill_directives(directives, list);
    directives_default.set(directives, vm().options->user_assertions);
    return directives.get();
  });
}

}  // namespace cortado
