// Class unloading: garbage collection for classes.
//
// A class can go when nothing can ever use it again. Its loader could hand it out by name at any
// time, so a loader and its classes die together. They are one Cohort (see
// vm/runtime/roots/cohort.hpp). A hidden class has no name to ask for and, unless it was defined as
// strong, is a cohort by itself.
//
// Metadata is not in the heap, but marking treats each cohort as one more node of the graph:
//
//   an instance of one of its classes --+                 +--> its loader and its mirrors
//   a mirror, or the loader ------------+--> [ cohort ] --+--> the constants that it has resolved
//   a frame that runs its code ---------+                 +--> the mirrors of others' classes
//   a pin, held by the VM's own C++ ----+                      that it links to
//
// The boot, platform and application loaders never die, so what they keep are ordinary roots. A
// young collection follows no such edge. It takes every cohort to be alive.
//
// Every other pointer to a Klass or a Method is weak. It must not keep a class alive, or a program
// that once called a plug-in could never unload it. So when marking ends, and while the dead
// cohorts can still be read, each holder of such pointers forgets them:
//
//   the list of classes, modules and packages, loader constraints      unloading.cpp
//   the receivers in profiles                                          interpreter/profile.hpp
//   nmethods, inline caches and the compile queue                      codecache/sweeper.hpp
//   the services' tables                                               the event ClassesUnloaded
//
// Then each dead cohort gives back its roots, its symbols and its arena.
//
// The invariant: whoever keeps a pointer to metadata across a collection also holds an edge to its
// cohort, or is in the list above. HotSpot has the same design, and calls a cohort ClassLoaderData.
#pragma once

#include <cstddef>

#include "vm/base/function_ref.hpp"
#include "vm/classfile/loading/loader_data.hpp"

namespace cortado {

using CohortVisitor = FunctionRef<void(Cohort&)>;
using LivenessTest = FunctionRef<bool(const Object*)>;

// These four are for Collection (gc/collector.hpp), and come in this order.

// A cohort is *mortal* if it can be unloaded. Each of those now counts as dead until it is reached.
// One that is made while marking goes on counts as alive.
void unmark_cohorts();
void visit_pinned_cohorts(CohortVisitor reach);

// The mortal cohorts that an object keeps alive.
template <typename Action>
void for_each_cohort_of(const Object* object, Action&& reach) {
  const Klass* klass = object->klass();
  if (klass->mortal_cohort != nullptr) [[unlikely]] {
    reach(*klass->mortal_cohort);
  }
  if (klass->layout.is_mirror() || klass->is_class_loader) [[unlikely]] {
    if (Cohort* cohort = mortal_cohort_behind(object)) reach(*cohort);
  }
}

// Frees the cohorts that were not reached, and the compiled code that needs them or a dead object.
void unload_dead_classes(LivenessTest is_live);

// A program may fill the Metaspace long before the heap, so each definition of a class comes here
// first. It may collect, and throws OutOfMemoryError at the limit. The caller is in the VM.
void make_room_for_class(size_t class_file_size);
// -XX:MaxMetaspaceSize, or what the reserved range allows.
size_t metaspace_limit();

}  // namespace cortado
