#include "services/referee/sweep_check.hpp"

#include <algorithm>

#include "gc/heap/java_heap.hpp"
#include "gc/support/collector_call.hpp"
#include "services/referee/paths.hpp"
#include "services/referee/trace_check.hpp"
#include "services/referee/verdict.hpp"
#include "vm/base/format.hpp"

namespace cortado::referee {
namespace {

void check_survivors(const Snapshot& survivors) {
  for (NodeId id = 1; id < survivors.end(); id++) {
    const Object* object = survivors[id].after;
    if (object == nullptr || object->klass() == survivors.image(id)->klass()) continue;
    note(Kind::Lost, is_programs(survivors, id), [&] {
      return Fault{Kind::Lost,
                   {{"before", path_to(survivors, id)}, {"after", "its header is overwritten"}},
                   "It was marked, and then the sweep freed it."};
    });
  }
  report_noted();
}

}  // namespace

SweepCheck::SweepCheck(const Snapshot& reachable, Tracer& tracer) {
  const CollectorCall call("for_each_object");
  heap_collector().for_each_object([&](Object* object) {
    // An object that only a weak reference reaches is about to die too.
    const NodeId id = reachable.find(object);
    if (is_filler(object) || (id != no_node && reachable[id].strength == Strength::Strong)) return;
    const Klass* klass = object->klass();
    dead_.push_back({encode(object), !is_reached(tracer, object), object->size(), klass});
    if (!class_names_.contains(klass)) class_names_[klass] = class_text(klass);
  });
  std::ranges::sort(dead_, {}, &Dead::object);
}

void SweepCheck::check(const Snapshot& survivors, const AllocationCheck& allocations) const {
  check_survivors(survivors);
  for (const SpaceReport& space : heap_collector().spaces()) {
    for (std::byte* next = space.bottom; next < space.top;) {
      next += allocations.is_in_use(next) ? object_alignment : check_unused(object_at(next));
    }
  }
}

// Returns its size.
size_t SweepCheck::check_unused(const Object* object) const {
  if (is_filler(object)) return std::max(object->size(), object_alignment);
  const auto dead = std::ranges::lower_bound(dead_, encode(object), {}, &Dead::object);
  if (dead == dead_.end() || dead->object != encode(object)) {
    report({Kind::Garbage,
            {{"after", address_text(object) + " is not in use, and holds no filler"}},
            "All memory below a space's top must hold objects or filler. Is every hole filled, and "
            "what is left of one that is split?"});
  }
  if (!dead->is_white) return dead->size;
  report({Kind::Garbage,
          {{"before", format("the {} at {} was white when marking ended",
                             class_names_.at(dead->klass), address_text(object))},
           {"after", "the sweep has ended, and it is still there"}},
          "Does the sweep make a hole of every run of white objects? Does sweep_step return 0 only "
          "when nothing is left to sweep?"});
}

}  // namespace cortado::referee
