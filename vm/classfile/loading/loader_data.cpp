#include "vm/classfile/loading/loader_data.hpp"

#include "vm/base/flags.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/roots/roots.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const JdkClass platform_loader{"jdk/internal/loader/ClassLoaders$PlatformClassLoader"};
const JdkClass application_loader{"jdk/internal/loader/ClassLoaders$AppClassLoader"};
const JdkClass reflection_loader{"jdk/internal/reflect/DelegatingClassLoader"};
const JdkField<Object*> name_and_id{"java/lang/ClassLoader", "nameAndId"};

LoaderData* attached_data(const Object* loader) {
  return reinterpret_cast<LoaderData*>(jdk::loader_data.get(loader));
}

Lifespan lifespan_of(const Object* loader) {
  const bool is_built_in = loader == nullptr || platform_loader.is_exactly(loader->klass()) ||
                           application_loader.is_exactly(loader->klass());
  return is_built_in || !vm().flags.ClassUnloading ? Lifespan::Permanent : Lifespan::Mortal;
}

}  // namespace

LoaderData::LoaderData(Metaspace& space, Object* loader) : Cohort(space, lifespan_of(loader)) {
  if (loader == nullptr) return;
  root_ = keep(loader);
  object_class_ = loader->klass();
  is_platform_ = platform_loader.is_exactly(loader->klass());
  is_reflection_loader_ = reflection_loader.is_exactly(loader->klass());
}

LoaderData* LoaderData::boot() { return &vm().classes->boot_loader; }

bool is_boot_class(const Klass* klass) { return klass->loader->is_boot(); }

LoaderData* LoaderData::of(Object* loader) {
  if (loader == nullptr) return boot();
  if (LoaderData* data = attached_data(loader)) return data;

  ClassRegistry& registry = *vm().classes;
  const MemoryTagScope tag(MemoryTag::Class);
  const MutexLock lock(registry.mutex);
  if (attached_data(loader) == nullptr) {
    registry.loaders.push_back(std::make_unique<LoaderData>(*vm().metaspace, loader));
    jdk::loader_data.set(loader, reinterpret_cast<int64_t>(registry.loaders.back().get()));
  }
  return attached_data(loader);
}

std::string LoaderData::description() const {
  if (is_boot()) return "'bootstrap'";
  const Object* text = name_and_id.get(object());
  return text != nullptr ? string_text(text) : object()->klass()->external_name();
}

Klass* LoaderData::find(const Symbol* name) {
  const MutexLock lock(mutex_);
  const auto found = dictionary_.find(name);
  return found == dictionary_.end() ? nullptr : found->second;
}

// Every link from one loader's classes to another's starts with an entry here.
Klass* LoaderData::record(Klass* klass) {
  const MemoryTagScope tag(MemoryTag::Class);
  const MutexLock lock(mutex_);
  if (const auto earlier = dictionary_.find(klass->name); earlier != dictionary_.end()) {
    return earlier->second;
  }
  keep_class(klass);
  return dictionary_[klass->name] = klass;
}

Cohort* mortal_cohort_behind(const Object* object) {
  if (object->klass()->is_class_loader) {
    LoaderData* data = attached_data(object);
    return data == nullptr ? nullptr : data->if_mortal();
  }
  const Klass* mirrored = klass_of_mirror(object);
  return mirrored == nullptr ? nullptr : mirrored->mortal_cohort;
}

}  // namespace cortado
