#include "vm/jdk/reflection/class_queries.hpp"

#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/parser/source_attributes.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {
namespace {

const JdkField<Object*> cached_class_name{"java/lang/Class", "name"};

// Whether the Class entry at `index` of `holder`'s pool names `klass`. Loads nothing.
bool names_class(const Klass* holder, int index, const Klass* klass) {
  if (index == 0) return false;
  if (index == holder->this_class_index) return holder == klass;  // a hidden class was renamed
  return holder->pool.class_name(index) == klass->name;
}

std::optional<InnerClass> own_row(const Klass* klass) {
  for (const InnerClass& row : inner_classes(*klass)) {
    if (names_class(klass, row.inner, klass)) return row;
  }
  return std::nullopt;
}

// A nested class is believed only if the class around it says the same.
void check_outer_agrees(Klass* outer, const Klass* inner, bool is_member) {
  for (const InnerClass& row : inner_classes(*outer)) {
    const bool is_same_kind = is_member ? names_class(outer, row.outer, outer) : row.outer == 0;
    if (is_same_kind && names_class(outer, row.inner, inner) &&
        resolve_class_at(outer, row.inner) == inner) {
      return;
    }
  }
  throw_new(errors::incompatible_change, "{} and {} disagree on InnerClasses attribute",
            outer->external_name(), inner->external_name());
}

std::vector<Klass*> loadable_classes(Klass* holder, std::optional<Bytes> attribute) {
  std::vector<Klass*> classes;
  for (const int index : listed_classes(attribute)) {
    try {
      Klass* listed = resolve_class_at(holder, index);
      if (!listed->is_array()) classes.push_back(listed);
    } catch (const JavaException&) {
      if (pending_exception_is("java/lang/VirtualMachineError")) throw;
      JavaThread::current().take_exception();
    }
  }
  return classes;
}

}  // namespace

Object* class_name_string(const Klass* klass) {
  if (Object* known = cached_class_name.get(klass->mirror())) return known;
  Object* name = intern_string(klass->external_name());
  cached_class_name.set(klass->mirror(), name);
  return name;
}

int32_t source_modifiers(const Klass* klass) {
  constexpr int32_t visibility =
      AccessFlags::Public | AccessFlags::Protected | AccessFlags::Private;
  constexpr int32_t without_subclasses = AccessFlags::Abstract | AccessFlags::Final;
  constexpr int32_t class_modifiers = 0x761F;  // JVMS table 4.7.6-A

  if (klass->is_primitive()) return AccessFlags::Public | without_subclasses;
  if (klass->is_array()) {
    return (source_modifiers(klass->element) & visibility) | without_subclasses;
  }
  const auto row = own_row(klass);
  AccessFlags access = row ? AccessFlags{row->modifiers} : klass->access;
  access.add_implied_bits();
  return access.bits & class_modifiers;
}

const Symbol* source_name(const Klass* klass) {
  const auto row = own_row(klass);
  return row && row->name != 0 ? klass->pool.symbol(row->name) : nullptr;
}

Klass* declaring_class(Klass* klass) {
  const auto row = own_row(klass);
  if (!row) return nullptr;
  if (row->outer == 0) {
    if (const auto enclosing = enclosing_method(*klass))
      check_outer_agrees(resolve_class_at(klass, enclosing->holder), klass, false);
    return nullptr;
  }
  Klass* outer = resolve_class_at(klass, row->outer);
  check_outer_agrees(outer, klass, true);
  return outer;
}

std::vector<Klass*> member_classes(Klass* klass) {
  std::vector<Klass*> members;
  for (const InnerClass& row : inner_classes(*klass)) {
    if (names_class(klass, row.outer, klass)) members.push_back(resolve_class_at(klass, row.inner));
  }
  return members;
}

std::vector<Klass*> nest_members(Klass* klass) {
  Klass* host = nest_host_of(klass);
  std::vector<Klass*> members{host};
  for (Klass* listed : loadable_classes(host, host->attribute("NestMembers"))) {
    if (nest_host_of(listed) == host) members.push_back(listed);
  }
  return members;
}

std::optional<std::vector<Klass*>> permitted_subclasses(Klass* klass) {
  const auto attribute = klass->attribute("PermittedSubclasses");
  if (!attribute) return std::nullopt;
  return loadable_classes(klass, attribute);
}

}  // namespace cortado
