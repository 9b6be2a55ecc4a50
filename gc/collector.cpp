#include "gc/collector.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "vm/base/format.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/runtime/engine.hpp"

namespace cortado {

void Collector::for_each_object(FunctionRef<void(Object*)> action) const {
  std::vector<SpaceReport> by_address = spaces();
  std::ranges::sort(by_address, {}, &SpaceReport::start);
  for (const SpaceReport& space : by_address)
    for_each_object_between(space.bottom, space.top, action);
}

size_t Collector::address_space_for(size_t max_heap_size) {
  constexpr size_t most_spaces = 8;
  return align_up(max_heap_size, space_alignment) + most_spaces * space_alignment;
}

// This runs before main, so the list is linked through the types themselves.
CollectorType::CollectorType(const CollectorTraits& traits, const char* file)
    : CollectorTraits(traits), source_file(file), next_(std::exchange(first_, this)) {}

std::vector<const CollectorType*> CollectorType::all() {
  std::vector<const CollectorType*> types;
  for (const CollectorType* type = first_; type != nullptr; type = type->next_) {
    types.push_back(type);
  }
  std::ranges::sort(types, {}, &CollectorType::name);
  return types;
}

const CollectorType& CollectorType::named(std::string_view name) {
  std::string names;
  for (const CollectorType* type : all()) {
    if (type->name == name) return *type;
    names += format("{}{}", names.empty() ? "" : ", ", type->name);
  }
  throw StartupError{
      format("There is no collector named '{}'.\nGive -XX:Collector= one of: {}.", name, names)};
}

Collection::Collection(int64_t gc_id, const Request& what, int64_t soft_lifetime_millis,
                       BootSpace* boot)
    : id(gc_id),
      request(what),
      references(gc_id, soft_lifetime_millis),
      boot_(boot),
      boot_limit_(boot != nullptr ? boot->limit() : nullptr),
      is_observed_(HeapObserver::any()) {}

void Collection::phase(std::string_view name, FunctionRef<void()> step) const {
  const bool is_young = request.kind == CollectionKind::Young;
  if (!is_young) CORTADO_POST(FullPhaseStart, .gc_id = id, .phase = name);
  const int64_t start = clock::now();
  step();
  if (is_young) {
    CORTADO_POST(YoungPhaseEnd, .gc_id = id, .phase = name, .duration = clock::now() - start);
  } else {
    CORTADO_POST(FullPhaseEnd, .gc_id = id, .phase = name, .duration = clock::now() - start);
  }
}

// There are two sorts of strong root. A plain one always counts, and is met exactly once. A
// conditional one belongs to a class or an nmethod, and counts only if its owner is alive. It may
// be met many times, as when a method is on a stack twice. So it keeps its old address until
// `finish`: a copying collector that was shown one of its own copies would copy that again.
void Collection::visit_roots(Tracer& tracer) {
  if (!std::exchange(has_visited_roots_, true)) {
    unmark_cohorts();
    if (boot_ != nullptr) boot_->clear_marks();
  }
  const auto visit_plain = [&](Object** root) { *root = reach(root, *root, tracer); };
  const auto visit_conditional = [&](Object** root) { reach(root, *root, tracer); };
  const auto visit_cohort = [&](Cohort& cohort) {
    if (!cohort.is_reached) reach(cohort, tracer);
  };
  visit_pinned_cohorts(visit_cohort);
  visit_changing_roots(visit_plain);
  vm().strong_roots->visit_unconditional(visit_plain);
  if (!vm().engine) return;
  vm().threads->for_each([&](const JavaThread& thread) {
    vm().engine->visit_running_code(thread, visit_cohort, visit_conditional);
  });
}

// A cohort is a group of classes. It is one more node of the graph, and its roots are its fields.
void Collection::reach(Cohort& cohort, Tracer& tracer) {
  cohort.is_reached = true;
  for (Object** root : cohort.roots()) {
    if (*root != nullptr) reach(root, *root, tracer);
  }
}

Object* Collection::reach_slowly(const void* slot, Object* object, Tracer& tracer) {
  if (!is_in_boot_space(object)) {
    HeapObserver::tell(&HeapObserver::visiting, slot, object);
    Object* result = tracer.visit(object);
    HeapObserver::tell(&HeapObserver::visited, slot, object, result);
    return result;
  }
  // The collector does not know the boot space, so its grey objects must all be scanned here. Only
  // the outermost call loops; otherwise a long list in the boot space would overflow the stack.
  boot_->mark(object);
  if (std::exchange(is_scanning_boot_space_, true)) return object;
  while (Object* grey = boot_->take_grey()) visit_fields(grey, tracer);
  is_scanning_boot_space_ = false;
  return object;
}

void Collection::finish(Tracer& tracer) {
  // A concurrent cycle visits the roots again. While the program ran, the compiler may have taken a
  // class from a profile, and a thread may have entered code that mentions one. No barrier sees
  // that, yet the class must now stay alive.
  if (request.kind == CollectionKind::MarkStart) {
    visit_roots(tracer);
    tracer.scan_reached();
  }
  HeapObserver::tell(&HeapObserver::after_tracing, *this, tracer);

  const auto survivor_of = [&](Object* object) {
    if (!is_in_boot_space(object)) return tracer.survivor_of(object);
    return boot_->is_marked(object) ? object : nullptr;
  };
  // java.lang.ref.Reference objects come first, since a finalizer brings objects back to life.
  references.process({survivor_of, [&](NarrowRef* field) {
                        visit_field(field, tracer);
                        tracer.scan_reached();
                      }});
  const auto update_or_clear = [&](Object** root) { *root = survivor_of(*root); };
  vm().weak_roots->visit_all(update_or_clear);
  visit_watched_objects(update_or_clear);

  // A conditional root whose object is dead stays as it is. Its owner is about to remove it.
  std::unordered_set<const Object*> dead;
  vm().strong_roots->visit_conditional([&](Object** root) {
    if (Object* survivor = survivor_of(*root)) {
      *root = survivor;
    } else {
      dead.insert(*root);
    }
  });
  // An object's size is in its Klass, so this comes before any Klass is freed.
  if (boot_ != nullptr) boot_->fill_unmarked();
  unload_dead_classes([&](const Object* object) { return !dead.contains(object); });
  is_finished = true;
}

// The mark word says that the object has moved, and the Klass's half of the header says where to.
// The original's fields stay readable, but it has no class or size any more.
void Collection::set_forwarding(Object* original, const Object* copy) {
  copied_bytes += original->size();
  *original = {original->mark().with_lock_state(LockState::Forwarded).bits, encode(copy)};
}

Object* Collection::forwarding_of(const Object* original) {
  const bool is_forwarded = original->mark().lock_state() == LockState::Forwarded;
  return is_forwarded ? decode(original->narrow_klass) : nullptr;
}

void Collection::update_roots(FunctionRef<Object*(Object*)> new_address_of) {
  const auto updated = [&](Object* object) {
    return object == nullptr || is_in_boot_space(object) ? object : new_address_of(object);
  };
  visit_all_roots([&](Object** root) { *root = updated(*root); });
  if (boot_ == nullptr) return;
  boot_->for_each_object([&](const Object* object) {
    for_each_field(object, [&](NarrowRef* field) { *field = encode(updated(decode(*field))); });
  });
}

}  // namespace cortado
