#include "vm/classfile/loading/unloading.hpp"

#include <algorithm>

#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

void for_each_mortal_cohort(CohortVisitor visit) {
  const ClassRegistry& registry = *vm().classes;
  for (const auto& loader : registry.loaders) {
    if (loader->is_mortal()) visit(*loader);
  }
  for (const auto& cohort : registry.lone_classes) visit(*cohort);
}

bool is_any_cohort_dead() {
  bool found = false;
  for_each_mortal_cohort([&](const Cohort& cohort) { found |= !cohort.is_reached; });
  return found;
}

// Returns how many had a class file.
int64_t withdraw_dead_classes(ClassRegistry& registry) {
  int64_t count = 0;
  for (const Klass* klass : registry.all_classes) {
    if (!is_dying(klass) || klass->is_array()) continue;
    CORTADO_POST(ClassUnload, .name = klass->external_name(), .klass = klass);
    count++;
  }
  const MutexLock lock(registry.mutex);
  std::erase_if(registry.all_classes, is_dying);
  registry.unloaded_count += count;
  return count;
}

void announce(int64_t classes, const ClassRegistry& registry) {
  const auto is_dead = [](const auto& loader) { return !loader->is_reached; };
  size_t size = 0;
  for_each_mortal_cohort([&](const Cohort& cohort) {
    if (!cohort.is_reached) size += cohort.arena.borrowed_size();
  });
  CORTADO_POST(ClassesUnloaded, .classes = classes,
               .loaders = std::ranges::count_if(registry.loaders, is_dead), .size = size,
               .used_before = vm().metaspace->used());
}

void free_dead_cohorts(ClassRegistry& registry) {
  for_each_mortal_cohort([](Cohort& cohort) {
    if (!cohort.is_reached) cohort.release();
  });
  const auto is_dead = [](const auto& cohort) { return !cohort->is_reached; };
  const MutexLock lock(registry.mutex);
  std::erase_if(registry.loaders, is_dead);
  std::erase_if(registry.lone_classes, is_dead);
}

// A full collection costs in proportion to what is alive, in the heap and here. If the garbage that
// may pile up between two grows likewise, each class pays a constant share.
bool is_collection_due() {
  constexpr size_t heap_bytes_per_byte = 8;
  const size_t survived = vm().classes->metadata_after_collection;
  const size_t growth = std::max(vm().metaspace->lent(), survived) - survived;
  return growth > std::max<size_t>(vm().flags.MetaspaceSize, survived) &&
         growth > vm().heap->usage().used / heap_bytes_per_byte;
}

// Only a definition is refused, so this leaves room for what a class needs later, when it runs.
bool has_room_for(size_t class_file_size) {
  constexpr size_t bytes_per_file_byte = 8;
  constexpr size_t reserve = 512 * kilobyte;
  return vm().metaspace->used() + class_file_size * bytes_per_file_byte + reserve <=
         metaspace_limit();
}

}  // namespace

void unmark_cohorts() {
  for_each_mortal_cohort([](Cohort& cohort) { cohort.is_reached = false; });
}

void visit_pinned_cohorts(CohortVisitor reach) {
  for_each_mortal_cohort([&](Cohort& cohort) {
    if (cohort.is_pinned()) reach(cohort);
  });
}

void unload_dead_classes(LivenessTest is_live) {
  ClassRegistry& registry = *vm().classes;
  if (vm().engine) vm().engine->unload_code(is_live);
  if (is_any_cohort_dead()) {
    const int64_t classes = withdraw_dead_classes(registry);
    vm().modules->forget_dying_loaders();
    registry.constraints.forget_dying_loaders();
    if (vm().engine) vm().engine->forget_dying_classes();
    announce(classes, registry);
    free_dead_cohorts(registry);
  }
  registry.metadata_after_collection = vm().metaspace->lent();
}

void make_room_for_class(size_t class_file_size) {
  // Without ClassUnloading, all that is lent is what trials of definitions have left.
  if (vm().flags.ClassUnloading || vm().metaspace->lent() > 0) {
    if (is_collection_due() || !has_room_for(class_file_size)) {
      // Threads that come by meanwhile need not ask for a collection of their own.
      vm().classes->metadata_after_collection = vm().metaspace->lent();
      vm().heap->collect(GcCause::MetadataThreshold);
    }
    if (!has_room_for(class_file_size)) vm().heap->collect(GcCause::MetadataLastResort);
  }
  if (!has_room_for(class_file_size)) throw_out_of_memory("Metaspace");
}

size_t metaspace_limit() {
  const size_t highest = machine::affordable_reservation(Metaspace::capacity) / 8 * 7;
  const size_t wanted = vm().flags.MaxMetaspaceSize;
  return wanted == 0 ? highest : std::min(wanted, highest);
}

}  // namespace cortado
