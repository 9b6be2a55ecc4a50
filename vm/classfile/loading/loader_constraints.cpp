#include "vm/classfile/loading/loader_constraints.hpp"

#include <unordered_set>
#include "vm/base/memory/native_memory.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/exceptions.hpp"

namespace cortado {
namespace {

// Only the JDK can define classes in java.*, so all loaders agree on those anyway.
bool can_differ(std::string_view class_name) { return !class_name.starts_with("java/"); }

template <typename Action>
void for_each_class_name(std::string_view descriptor, Action action) {
  const auto visit = [&](std::string_view type) {
    type.remove_prefix(type.find_first_not_of('['));
    if (type[0] == 'L') action(type.substr(1, type.size() - 2));
  };
  visit(descriptor[0] == '(' ? for_each_parameter(descriptor, visit) : descriptor);
}

[[noreturn]] void throw_broken_promise(const LoaderData* loader, const Klass* klass,
                                       const Klass* promised) {
  throw_new(errors::linkage,
            "loader constraint violation: loader {} wants to load {} {}. A different {} with the "
            "same name was previously loaded by {}. ({})",
            loader->description(), class_kind_name(klass), klass->external_name(),
            class_kind_name(promised), promised->loader->description(),
            describe_location(promised, true));
}

}  // namespace

void LoaderConstraints::impose(const Klass* user, const Member& member, std::string_view action) {
  const Klass* holder = member.holder;
  // Reflection's classes take every name from the loader of the class that they serve.
  if (user->loader == holder->loader || user->loader->is_reflection_loader()) return;
  for_each_class_name(member.descriptor->view(), [&](std::string_view name) {
    if (!can_differ(name) || join(name, user->loader, holder->loader)) return;
    throw_new(errors::linkage,
              "loader constraint violation: when {} {}.{}, the class loader {} of {} and the class "
              "loader {} of {} have different Class objects for the type {} used in the signature",
              action, holder->external_name(), member.name->view(), user->loader->description(),
              user->external_name(), holder->loader->description(), holder->external_name(),
              with_dots(name));
  });
}

bool LoaderConstraints::can_bind(const Member& member) {
  bool found = false;
  for_each_class_name(member.descriptor->view(),
                      [&](std::string_view name) { found |= can_differ(name); });
  return found;
}

Klass* LoaderConstraints::record(LoaderData* loader, Klass* klass) {
  const Symbol* name = klass->name;
  if (!can_differ(name->view())) return loader->record(klass);
  const Klass* promised = nullptr;
  {
    const MutexLock lock(mutex_);
    const auto found = agreements_.find({loader, std::string(name->view())});
    if (found == agreements_.end()) return loader->record(klass);
    if (Klass* earlier = loader->find(name)) return earlier;
    promised = found->second->klass;
    if (promised == nullptr || promised == klass) {
      return found->second->klass = loader->record(klass);
    }
  }
  throw_broken_promise(loader, klass, promised);
}

void LoaderConstraints::check_definition(const Klass* klass) {
  const Klass* promised = nullptr;
  {
    const MutexLock lock(mutex_);
    const auto found = agreements_.find({klass->loader, std::string(klass->name->view())});
    if (found != agreements_.end()) promised = found->second->klass;
  }
  if (promised != nullptr) throw_broken_promise(klass->loader, klass, promised);
}

void LoaderConstraints::forget_dying_loaders() {
  const MutexLock lock(mutex_);
  // An agreement is listed once for each of its loaders, and needs cleaning only once.
  std::unordered_set<Agreement*> affected;
  for (const auto& [key, agreement] : agreements_) {
    if (!key.first->is_reached) affected.insert(agreement.get());
    if (agreement->klass != nullptr && is_dying(agreement->klass)) agreement->klass = nullptr;
  }
  for (Agreement* agreement : affected) {
    std::erase_if(agreement->loaders, [](const LoaderData* loader) { return !loader->is_reached; });
  }
  std::erase_if(agreements_, [](const auto& entry) {
    return !entry.first.first->is_reached || entry.second->loaders.size() == 1;
  });
}

bool LoaderConstraints::join(std::string_view name, LoaderData* first, LoaderData* second) {
  const MemoryTagScope tag(MemoryTag::Class);
  const MutexLock lock(mutex_);
  if (const Klass* known = find_loaded_class(first, name);
      known != nullptr && known == find_loaded_class(second, name)) {
    return true;
  }
  std::shared_ptr<Agreement> larger = agreement_of(name, first);
  std::shared_ptr<Agreement> smaller = agreement_of(name, second);
  if (larger == smaller) return true;
  if (larger->klass != nullptr && smaller->klass != nullptr) return larger->klass == smaller->klass;

  if (larger->loaders.size() < smaller->loaders.size()) std::swap(larger, smaller);
  if (larger->klass == nullptr) larger->klass = smaller->klass;
  for (LoaderData* loader : smaller->loaders) {
    larger->loaders.push_back(loader);
    agreements_[{loader, std::string(name)}] = larger;
  }
  return true;
}

std::shared_ptr<LoaderConstraints::Agreement> LoaderConstraints::agreement_of(std::string_view name,
                                                                              LoaderData* loader) {
  std::shared_ptr<Agreement>& agreement = agreements_[{loader, std::string(name)}];
  if (!agreement)
    agreement = std::make_shared<Agreement>(Agreement{{loader}, find_loaded_class(loader, name)});
  return agreement;
}

}  // namespace cortado
