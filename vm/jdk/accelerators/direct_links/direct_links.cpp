#include "vm/jdk/accelerators/direct_links/direct_links.hpp"

#include <algorithm>

#include "vm/base/flags.hpp"
#include "vm/jdk/accelerators/direct_links/call_site.hpp"
#include "vm/runtime/boot_options.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::direct_links {
namespace {

struct KnownBootstrap {
  std::string_view holder;  // only the JDK may define a class in java/, so the name is proof
  std::string_view name;
  std::string_view descriptor_tail;
  LinkedCall (*link)(CallSite&);
};

constexpr std::string_view descriptor_head =
    "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/";

constexpr KnownBootstrap known_bootstraps[] = {
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants",
     "MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;",
     link_concatenation},
    {"java/lang/invoke/LambdaMetafactory", "metafactory",
     "MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;"
     "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;",
     link_lambda},
    {"java/lang/invoke/LambdaMetafactory", "altMetafactory",
     "MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;", link_special_lambda},
    {"java/lang/runtime/ObjectMethods", "bootstrap",
     "TypeDescriptor;Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/invoke/MethodHandle;)"
     "Ljava/lang/Object;",
     link_record_method},
};

const KnownBootstrap* recognize(const ConstantPool& pool, int handle) {
  const int reference = pool.handle_member(handle);
  if (pool.handle_kind(handle) != HandleKind::InvokeStatic ||
      pool.tag(reference) != ConstantTag::Methodref) {
    return nullptr;
  }
  const NameAndType member = pool.name_and_type(reference);
  const std::string_view descriptor = member.descriptor->view();
  if (!descriptor.starts_with(descriptor_head)) return nullptr;
  for (const KnownBootstrap& known : known_bootstraps) {
    if (member.name->view() == known.name &&
        pool.class_name(pool.first_link(reference))->view() == known.holder &&
        descriptor.substr(descriptor_head.size()) == known.descriptor_tail) {
      return &known;
    }
  }
  return nullptr;
}

// Such as the one that has the library write its lambda classes to a folder.
bool is_about_bootstraps(const std::pair<std::string, std::string>& property) {
  const std::string& key = property.first;
  return key.starts_with("java.lang.invoke.") || key.starts_with("jdk.internal.lambda.") ||
         key.starts_with("jdk.invoke.");
}

bool is_wanted() {
  return vm().flags.UseDirectLinks &&
         std::ranges::none_of(vm().options->properties, is_about_bootstraps);
}

}  // namespace

CallSite::CallSite(Klass* accessor, int pool_index)
    : caller(accessor),
      name(accessor->pool.name_and_type(pool_index).name->view()),
      signature(
          load_signature(accessor, accessor->pool.name_and_type(pool_index).descriptor->view())),
      specifier_(*accessor, pool_index) {}

int CallSite::take(ConstantTag tag) {
  expect(has_arguments() && caller->pool.tag(specifier_.argument(taken_)) == tag);
  return specifier_.argument(taken_++);
}

int32_t CallSite::take_int() {
  return from_slot<int32_t>(caller->pool.number(take(ConstantTag::Integer)));
}

std::string_view CallSite::take_string() {
  return caller->pool.text(caller->pool.first_link(take(ConstantTag::String)));
}

Klass* CallSite::take_class() { return resolve_class_at(caller, take(ConstantTag::Class)); }

Signature CallSite::take_method_type() {
  const ConstantPool& pool = caller->pool;
  return load_signature(caller, pool.text(pool.first_link(take(ConstantTag::MethodType))));
}

}  // namespace cortado::direct_links

namespace cortado {

std::optional<LinkedCall> link_directly(Klass* caller, int pool_index) {
  using namespace direct_links;
  // The new class lives as long as its loader, and a hidden caller need not.
  if (caller->is_hidden || !is_wanted()) return std::nullopt;
  const KnownBootstrap* known =
      recognize(caller->pool, BootstrapSpecifier(*caller, pool_index).method());
  if (known == nullptr) return std::nullopt;
  try {
    CallSite site(caller, pool_index);
    return known->link(site);
  } catch (const Unusual&) {
    return std::nullopt;
  }
}

}  // namespace cortado
