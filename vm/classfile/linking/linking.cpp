// Linking: verifying a class, building its method tables (vm/oops/klass.hpp) and making its methods
// callable. A class that fails stays unlinked, and fails again at its next use.
#include <vector>

#include "vm/base/events.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/classfile/verifier/verifier.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// Whether the receiver's class can decide which method a call reaches.
bool is_virtual(const Method& method) {
  return !method.access.has(AccessFlags::Static | AccessFlags::Private) && !method.is_constructor();
}

// Overriding is transitive: it is enough to override any method that has held the entry.
bool overrides_entry(const Method& method, size_t index) {
  for (const Klass* ancestor = method.holder->super;
       ancestor != nullptr && index < ancestor->vtable.size(); ancestor = ancestor->super) {
    const Method& inherited = *ancestor->vtable[index];
    if (inherited.name != method.name || inherited.descriptor != method.descriptor) return false;
    if (is_overridable_from(inherited, method.holder)) return true;
  }
  return false;
}

bool is_package_private(const Method& method) {
  return !method.access.has(AccessFlags::Public | AccessFlags::Protected);
}

// Whether calls of `method` can go through the entry that it takes from `held`. Not if it is the
// less visible: a class of another package could take that entry without overriding `method`.
bool can_share_entry(const Method& method, const Method& held, size_t index) {
  return !is_package_private(method) ||
         (is_package_private(held) && std::cmp_equal(held.vtable_index, index));
}

// The invariant: a method has the same index in the vtable of every subclass. So the table starts
// as a copy of the superclass's, an overriding method takes the inherited entry, and a new one goes
// at the end.
void build_vtable(Klass& klass) {
  std::vector<Method*> vtable;
  const size_t inherited = klass.super == nullptr ? 0 : klass.super->vtable.size();
  vtable.reserve(inherited + klass.methods.size());
  if (klass.super != nullptr) vtable.assign(klass.super->vtable.begin(), klass.super->vtable.end());
  for (Method& method : klass.methods) {
    if (!is_virtual(method)) continue;
    // Package-private methods of different packages may share a name, so there can be several.
    size_t index = vtable.size();
    for (size_t i = 0; i < inherited; i++) {
      if (vtable[i]->name != method.name || !overrides_entry(method, i)) continue;
      if (can_share_entry(method, *vtable[i], i)) index = i;
      vtable[i] = &method;
    }
    // Calls to a method that nothing can override need no table.
    if (method.access.is_final() || klass.access.is_final()) continue;
    if (index == vtable.size()) vtable.push_back(&method);
    method.vtable_index = static_cast<int32_t>(index);
  }
  klass.vtable = cohort_of(&klass).arena.copy(vtable);
}

// Comes before the class is usable, and so before any call can reach one of its methods.
void announce_overrides(const Klass& klass) {
  for (const Method& method : klass.methods) {
    if (!is_virtual(method)) continue;
    for (Method* inherited : klass.super->vtable) {
      if (inherited->name != method.name || inherited->descriptor != method.descriptor) continue;
      // Compiled code may call or inline the inherited method without looking at the receiver,
      // because nothing overrode it. That code is wrong from now on, and has to go.
      inherited->is_overridden = true;
      if (inherited->has_dependents) vm().engine->invalidate_dependents(*inherited);
    }
  }
}

// A call through a supertype passes its arguments to a method that another loader may have defined.
void constrain_overrides(const Klass& klass) {
  LoaderConstraints& constraints = vm().classes->constraints;
  for (const Method& method : klass.methods) {
    if (!is_virtual(method)) continue;
    for (size_t i = 0; i < klass.super->vtable.size(); i++) {
      const Method& inherited = *klass.super->vtable[i];
      if (inherited.name == method.name && overrides_entry(method, i)) {
        constraints.impose(&klass, inherited, "overriding method");
      }
    }
  }
}

// The method that a superclass gives or, failing that, each default method that might be selected.
void constrain_implementation(const Klass& klass, const Method& declared) {
  const auto constrain_if_in = [&](const Klass* holder) {
    const Method* method = holder->declared_method(declared.name, declared.descriptor);
    if (method == nullptr || !is_virtual(*method)) return false;
    if (!method->access.is_abstract())
      vm().classes->constraints.impose(holder, declared, "implementing method");
    return true;
  };
  for (const Klass* ancestor = &klass; ancestor != nullptr; ancestor = ancestor->super) {
    if (constrain_if_in(ancestor)) return;
  }
  for (const ItableEntry& entry : klass.itable) constrain_if_in(entry.interface);
}

void constrain_implementations(const Klass& klass) {
  for (const ItableEntry& entry : klass.itable) {
    for (const Method& declared : entry.interface->methods) {
      if (is_virtual(declared) && LoaderConstraints::can_bind(declared))
        constrain_implementation(klass, declared);
    }
  }
}

// An interface has no vtable. Its methods are numbered by position, which is their index in an
// itable entry.
void number_interface_methods(Klass& interface) {
  for (Method& method : interface.methods) {
    if (is_virtual(method))
      method.vtable_index = static_cast<int32_t>(&method - interface.methods.data());
  }
}

// The entries start as null. The first call through each one selects its method.
void allocate_itable_methods(Klass& klass) {
  for (ItableEntry& entry : klass.itable) {
    entry.methods = cohort_of(&klass)
                        .arena.make_array<std::atomic<Method*>>(entry.interface->methods.size())
                        .data();
  }
}

}  // namespace

void link_class(Klass* klass) {
  if (klass->state != ClassState::Loaded) return;
  check_os_stack();
  // Supertypes first, since our tables are built from theirs.
  if (klass->super != nullptr) link_class(klass->super);
  for (Klass* interface : klass->interfaces) link_class(interface);

  // These checks may load classes, which runs Java code, so no lock is held. Two threads may
  // therefore both make them, which does no harm.
  if (needs_verification(*klass)) verify_class(*klass);
  if (klass->super != nullptr && !klass->is_interface()) {
    // All the supertypes of a boot class are boot classes.
    if (!klass->loader->is_boot()) {
      constrain_overrides(*klass);
      constrain_implementations(*klass);
    }
    announce_overrides(*klass);
  }

  // Only one thread builds the tables. One that comes second finds the work done.
  const MemoryTagScope tag(MemoryTag::Class);
  const MutexLock lock(vm().classes->state_mutex);
  if (klass->state != ClassState::Loaded) return;
  if (klass->is_interface()) {
    number_interface_methods(*klass);
  } else {
    build_vtable(*klass);
    if (!klass->access.is_abstract()) allocate_itable_methods(*klass);
  }
  if (klass->loader->is_boot()) BuiltinTable::bind(*klass);
  for (Method& method : klass->methods) vm().engine->prepare(method);
  // Last of all, because other threads read the state without the lock.
  klass->state = ClassState::Linked;
  CORTADO_POST(ClassLink, .name = klass->name->view());
}

}  // namespace cortado
