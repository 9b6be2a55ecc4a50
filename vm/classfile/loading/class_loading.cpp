// Finding a class by name: in the loader's dictionary, or else by asking the loader.
#include "vm/classfile/loading/class_loading.hpp"

#include "vm/classfile/loading/class_registry.hpp"
#include "vm/classfile/loading/load_request.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const JdkMethod load_class_method{"java/lang/ClassLoader", "loadClass",
                                  "(Ljava/lang/String;)Ljava/lang/Class;"};
const JdkField<Object*> parallel_lock_map{"java/lang/ClassLoader", "parallelLockMap"};

using ClassFinder = Klass* (*)(LoaderData*, std::string_view);

// No loader is asked for an array class. We find its element, and make the array from that.
Klass* find_type(LoaderData* loader, std::string_view descriptor, ClassFinder find) {
  if (descriptor[0] == 'L') return find(loader, descriptor.substr(1, descriptor.size() - 2));
  if (descriptor[0] != '[') return primitive_klass(type_of(descriptor));
  Klass* element = find_type(loader, descriptor.substr(1), find);
  return element == nullptr ? nullptr : array_of(element);
}

Klass* find_array_class(LoaderData* loader, std::string_view name, ClassFinder find) {
  return is_field_descriptor(name) ? find_type(loader, name, find) : nullptr;
}

// The loader is the program's code, so its answer is checked: it could return any class at all.
Klass* call_load_class(LoaderData* loader, std::string_view name) {
  const Handle dotted_name = new_string(with_dots(name));
  const Object* mirror = load_class_method.call<Object*>(Handle(loader->object()), dotted_name);
  Klass* klass = mirror == nullptr ? nullptr : klass_of_mirror(mirror);
  if (klass == nullptr || klass->name->view() != name || klass->is_primitive()) return nullptr;
  // Enters the answer in the dictionary, which keeps the invariant: this loader is not asked again.
  return vm().classes->constraints.record(loader, klass);
}

// A loader that has not said it can load in parallel is locked, as if loadClass were synchronized.
Klass* ask_loader(LoaderData* loader, std::string_view name) {
  const Handle loader_object = loader->object();
  if (parallel_lock_map.get(loader_object) != nullptr) return call_load_class(loader, name);
  const SynchronizedScope lock(loader_object);
  const LoadRequest request(loader, name);
  // Another thread may have loaded it while we waited for the lock.
  Klass* loaded_meanwhile = find_loaded_class(loader, name);
  return loaded_meanwhile != nullptr ? loaded_meanwhile : call_load_class(loader, name);
}

// The classes that reflection generates see what the reflected class sees.
LoaderData* effective_loader(LoaderData* loader) {
  return loader->is_reflection_loader() ? LoaderData::of(jdk::loader_parent.get(loader->object()))
                                        : loader;
}

}  // namespace

Klass* find_loaded_class(LoaderData* loader, std::string_view name) {
  if (name.starts_with('[')) return find_array_class(loader, name, find_loaded_class);
  return loader->find(find_symbol(name));
}

Klass* find_class(LoaderData* loader, std::string_view name) {
  if (name.starts_with('[')) return find_array_class(loader, name, find_class);
  if (Klass* known = find_loaded_class(loader, name)) return known;
  if (loader->is_reflection_loader()) return find_class(effective_loader(loader), name);
  return loader->is_boot() ? define_boot_class(name) : ask_loader(loader, name);
}

// For a name in bytecode. The compiler saw that class, so its absence is an Error, with the
// loader's exception as the cause.
Klass* load_class(LoaderData* loader, std::string_view name) {
  Handle cause;
  try {
    if (Klass* klass = find_class(loader, name)) return klass;
  } catch (const JavaException&) {
    if (!pending_exception_is(errors::class_not_found)) throw;
    cause = JavaThread::current().take_exception();
  }
  throw_object(new_throwable(errors::no_class_def, name, cause));
}

Klass* load_class(LoaderData* loader, const Symbol* name) {
  Klass* known = loader->find(name);
  return known != nullptr ? known : load_class(loader, name->view());
}

Klass* boot_class(std::string_view name) { return load_class(LoaderData::boot(), name); }

Klass* load_type(LoaderData* loader, std::string_view descriptor) {
  return find_type(loader, descriptor, load_class);
}

void publish_class(Klass* klass) {
  ClassRegistry& registry = *vm().classes;
  const MemoryTagScope tag(MemoryTag::Class);
  const MutexLock lock(registry.mutex);
  registry.all_classes.push_back(klass);
  if (klass->kind == KlassKind::Instance) registry.defined_count++;
}

void for_each_class(FunctionRef<void(Klass*)> action) {
  ClassRegistry& registry = *vm().classes;
  // A copy, so that `action` runs without the lock.
  std::vector<Klass*> classes;
  {
    const MutexLock lock(registry.mutex);
    classes = registry.all_classes;
  }
  for (Klass* klass : classes) action(klass);
}

size_t loaded_class_count() {
  const MutexLock lock(vm().classes->mutex);
  return vm().classes->defined_count - vm().classes->unloaded_count;
}

size_t unloaded_class_count() {
  const MutexLock lock(vm().classes->mutex);
  return vm().classes->unloaded_count;
}

}  // namespace cortado
