// The VM's side of a class loader: the classes it knows, and the memory that they live in.
//
// A class is identified by its name and its defining loader together. A loader's dictionary also
// lists the classes that it got from other loaders, so that it is asked for each name only once.
#pragma once

#include <string>
#include <unordered_map>

#include "vm/base/sync/mutex.hpp"
#include "vm/runtime/roots/cohort.hpp"
#include "vm/runtime/roots/handles.hpp"

namespace cortado {

class LoaderData : public Cohort {
 public:
  // `loader` is the java.lang.ClassLoader, or null for the boot loader.
  LoaderData(Metaspace& space, Object* loader);

  // The data of a loader object, made on first use. Null means the boot loader. Never collects.
  static LoaderData* of(Object* loader);
  static LoaderData* boot();

  Object* object() const { return root_ == nullptr ? nullptr : *root_; }
  // The object's class, for a caller that may not look at the heap. Null for the boot loader.
  const Klass* object_class() const { return object_class_; }
  bool is_boot() const { return root_ == nullptr; }
  bool is_platform() const { return is_platform_; }
  // The boot and platform loaders, whose classes may use the JDK's internal annotations.
  bool is_privileged() const { return is_boot() || is_platform(); }
  // The loader of a class that reflection generated, which skips access checks.
  bool is_reflection_loader() const { return is_reflection_loader_; }
  // As error messages name it: "'app'", "'bootstrap'", "Main$Loader @1b6d3586".
  std::string description() const;

  Klass* find(const Symbol* name);
  // Returns the class that its name stands for now, which is an earlier one if there was one.
  Klass* record(Klass* klass);

 private:
  Object** root_ = nullptr;
  const Klass* object_class_ = nullptr;
  bool is_platform_ = false;
  bool is_reflection_loader_ = false;
  Mutex mutex_;
  std::unordered_map<const Symbol*, Klass*> dictionary_;
};

// Whether the boot loader defined it.
bool is_boot_class(const Klass* klass);

// Where the class's metadata goes. For all but some hidden classes, that is its loader.
inline Cohort& cohort_of(const Klass* klass) {
  return klass->mortal_cohort != nullptr ? *klass->mortal_cohort : *klass->loader;
}

// Of a mirror's class, or of a ClassLoader. Null if it is permanent, or not made yet.
Cohort* mortal_cohort_behind(const Object* object);

}  // namespace cortado
