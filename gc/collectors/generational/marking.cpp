#include "gc/collectors/generational/marking.hpp"

#include <span>
#include <vector>

#include "gc/support/object_graph.hpp"
#include "gc/support/work_list.hpp"
#include "vm/classfile/loading/unloading.hpp"
#include "vm/runtime/engine.hpp"

namespace cortado {
namespace {

class Marker final : public Tracer {
 public:
  Marker(MarkBitmap& bitmap, ReferenceProcessor& references)
      : bitmap_(bitmap), references_(references) {}

  void run() {
    reach_roots();
    scan_reached();
    references_.process(*this);
    const auto update = [&](Object** root) { *root = survivor_of(*root); };
    vm().weak_roots->visit_all(update);
    visit_watched_objects(update);
    unload_dead_classes([&](const Object* object) { return bitmap_.is_marked(object); });
  }

 private:
  // An array is scanned this many elements at a time, or all of them would be in the list at once.
  static constexpr size_t slice_length = 256;

  void reach_roots() {
    const auto reach_root = [&](Object** root) { reach(encode(*root)); };
    const auto reach_cohort = [&](Cohort& cohort) { reach(cohort); };
    start_marking_cohorts(reach_cohort);
    visit_changing_roots(reach_root);
    vm().strong_roots->visit_unconditional(reach_root);
    if (!vm().engine) return;
    vm().threads->for_each([&](const JavaThread& thread) {
      vm().engine->visit_running_code(thread, reach_cohort, reach_root);
    });
  }

  void reach(Cohort& cohort) {
    if (!cohort.is_reached) scan(cohort);
  }

  [[gnu::noinline]] void scan(Cohort& cohort) {
    cohort.is_reached = true;
    for (Object** root : cohort.roots()) reach(encode(*root));
  }

  void reach(NarrowRef object) {
    if (object != 0 && bitmap_.mark_first_word(decode(object))) unscanned_.push(object);
  }

  [[gnu::flatten]] void scan_reached() {
    for (;;) {
      unscanned_.drain([&](NarrowRef object) { scan(decode(object)); });
      if (unscanned_elements_.empty()) return;
      const std::span<NarrowRef> elements = unscanned_elements_.back();
      unscanned_elements_.pop_back();
      scan_slice(elements);
    }
  }

  void scan(Object* object) {
    bitmap_.mark_all_words(object, object->size());
    for_each_cohort_of(object, [&](Cohort& cohort) { reach(cohort); });
    if (object->klass()->kind == KlassKind::ReferenceArray) {
      scan_slice(object->as_array()->elements<NarrowRef>());
      return;
    }
    object->for_each_reference([&](const NarrowRef* field) { reach(*field); });
    if (is_reference_object(object) && !references_.discover(object)) {
      reach(*referent_field(object));
    }
  }

  void scan_slice(std::span<NarrowRef> elements) {
    if (elements.size() > slice_length) {
      unscanned_elements_.push_back(elements.subspan(slice_length));
      elements = elements.first(slice_length);
    }
    for (const NarrowRef element : elements) reach(element);
  }

  Object* survivor_of(Object* object) override {
    return bitmap_.is_marked(object) ? object : nullptr;
  }

  void keep_alive(NarrowRef* field) override {
    reach(*field);
    scan_reached();
  }

  MarkBitmap& bitmap_;
  ReferenceProcessor& references_;
  WorkList<NarrowRef> unscanned_;
  std::vector<std::span<NarrowRef>> unscanned_elements_;
};

}  // namespace

void mark_live_objects(MarkBitmap& bitmap, ReferenceProcessor& references) {
  Marker(bitmap, references).run();
}

}  // namespace cortado
