#include "vm/classfile/linking/access.hpp"

#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/classfile/parser/source_attributes.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

bool skips_access_checks(const Klass* accessor) {
  return jdk::magic_accessor.is_superclass_of(accessor);
}

Klass* find_nest_host(Klass* klass) {
  const auto claim = klass->attribute("NestHost");
  if (!claim || klass->is_hidden) return klass;
  try {
    Klass* host = resolve_class_at(klass, read_u2(claim->data()));
    const bool is_confirmed =
        in_same_runtime_package(host, klass) && attribute_lists_class(host, "NestMembers", klass);
    return is_confirmed ? host : klass;
  } catch (const JavaException&) {
    if (pending_exception_is("java/lang/VirtualMachineError")) throw;
    JavaThread::current().take_exception();
    return klass;
  }
}

std::string describe_module(const Klass* klass, bool with_parent_loader) {
  const Module& module = *klass->package->module;
  std::string text =
      module.is_named() ? format("module {}", module.name->view()) : "unnamed module";
  // The JDK's own modules all have its version, which would only be noise.
  if (module.version != nullptr && !is_jdk_class(klass))
    text += format("@{}", module.version->view());
  text += " of loader " + klass->loader->description();
  const bool is_builtin = klass->loader->is_privileged() || klass->loader->description() == "'app'";
  if (with_parent_loader && !is_builtin) {
    text += ", parent loader " +
            LoaderData::of(jdk::loader_parent.get(klass->loader->object()))->description();
  }
  return text;
}

}  // namespace

bool can_access_class(const Klass* accessor, const Klass* target) {
  while (target->is_array()) target = target->element;
  if (target->is_primitive() || in_same_runtime_package(accessor, target)) return true;
  if (target->access.is_public() && !vm().modules->access_problem(accessor, target)) return true;
  return skips_access_checks(accessor);
}

void check_class_access(const Klass* accessor, const Klass* target) {
  if (can_access_class(accessor, target)) return;
  while (target->is_array()) target = target->element;
  if (target->access.is_public()) {
    throw_new(errors::illegal_access, vm().modules->access_problem(accessor, target).value_or(""));
  }
  throw_new(errors::illegal_access, "failed to access class {} from class {} ({})",
            target->external_name(), accessor->external_name(),
            describe_locations(target, accessor));
}

bool can_access_member(Klass* accessor, const Klass* named, const Member& member) {
  if (member.access.is_public() || accessor == member.holder) return true;
  if (member.access.is_protected()) {
    // An array's clone is public, although it is Object's protected one that resolution finds.
    if (named->is_array() && member.name->view() == "clone") return true;
    const bool is_related =
        member.is_static() || named->is_subtype_of(accessor) || accessor->is_subtype_of(named);
    if (accessor->is_subtype_of(member.holder) && is_related) return true;
  }
  if (in_same_runtime_package(accessor, member.holder) &&
      (!member.access.is_private() || nest_host_of(accessor) == nest_host_of(member.holder))) {
    return true;
  }
  return accessor->is_synthesized || skips_access_checks(accessor);
}

Klass* nest_host_of(Klass* klass) {
  if (klass->nest_host == nullptr) klass->nest_host = find_nest_host(klass);
  return klass->nest_host;
}

bool attribute_lists_class(const Klass* klass, std::string_view attribute, const Klass* listed) {
  for (const int index : listed_classes(klass->attribute(attribute))) {
    if (klass->pool.class_name(index) == listed->name) return true;
  }
  return false;
}

std::string describe_location(const Klass* klass, bool with_parent_loader) {
  return format("{} is in {}", klass->external_name(), describe_module(klass, with_parent_loader));
}

std::string describe_locations(const Klass* first, const Klass* second) {
  if (first->package->module != second->package->module) {
    return format("{}; {}", describe_location(first), describe_location(second));
  }
  return format("{} and {} are in {}", first->external_name(), second->external_name(),
                describe_module(first, false));
}

bool is_jdk_class(const Klass* klass) {
  if (klass->loader->is_privileged() || klass->loader->is_reflection_loader()) return true;
  // The JDK's tools, such as javac, are loaded by the application's loader.
  const Module& module = *klass->package->module;
  return module.is_named() && module.name->view().starts_with("jdk.");
}

std::string_view class_kind_name(const Klass* klass) {
  if (klass->is_interface()) return "interface";
  return klass->access.is_abstract() ? "abstract class" : "class";
}

}  // namespace cortado
