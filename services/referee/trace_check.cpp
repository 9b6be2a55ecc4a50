#include "services/referee/trace_check.hpp"

#include "gc/heap/java_heap.hpp"
#include "gc/support/collector_call.hpp"
#include "services/referee/paths.hpp"
#include "vm/base/format.hpp"

namespace cortado::referee {
namespace {

bool is_traced_by_vm(const Object* object) {
  return !heap_collector_type().traces_boot_space && heap_memory().boot().contains(object);
}

}  // namespace

void TraceCheck::visited(const void* slot, Object* object, Object* result) {
  // A young collection also copies what only dead old objects refer to. That is in no snapshot.
  const NodeId id = find(object);
  if (id == no_node) return;
  const Node& node = snapshot_[id];
  if (node.told == nullptr) return first_visit(id, slot, result);
  if (result == node.told) return;
  const bool is_stale = result == node.before || node.told == node.before;
  // Two fields make a clearer example than a local variable and a handle of the VM's.
  const Reservation& heap = heap_memory().range();
  const bool is_clear = heap.contains(slot) && heap.contains(first_slots_[id]);
  note(is_stale ? Kind::StaleReference : Kind::Duplicated, is_clear && is_programs(snapshot_, id),
       [&] { return second_answer(id, slot, result); });
}

void TraceCheck::first_visit(NodeId id, const void* slot, Object* result) {
  CollectorCall::note_progress();
  Node& node = snapshot_[id];
  node.told = result;
  first_slots_[id] = slot;
  if (result == node.before) return;

  const auto fail = [&](Kind kind, const std::string& answer, const char* advice) {
    note(kind, is_programs(snapshot_, id), [&] {
      return Fault{kind, {{"before", path_to(snapshot_, id)}, {"visit", answer}}, advice};
    });
  };
  if (result == nullptr) {
    fail(Kind::Lost, "returned null",
         "What visit returns is written to the field or root. It must be the object's address from "
         "now on, even if that is the old one.");
  } else if (!heap_memory().range().contains(result)) {
    fail(Kind::OutsideHeap, "returned an address outside the heap", "A copy must lie in a Space.");
  } else if (decode(encode(result)) != result) {
    fail(Kind::Misaligned, "returned " + address_text(result),
         "A reference can hold only a multiple of 8. Object::size is always one.");
  } else if (const NodeId other = find(result); other != no_node) {
    note(Kind::Merged, is_programs(snapshot_, id), [&] {
      return Fault{
          Kind::Merged,
          {{"before", path_to(snapshot_, other)},
           {"", path_to(snapshot_, id)},
           {"after", "both are at " + address_text(result)}},
          "Each object needs memory of its own. Does the free pointer move on after a copy?"};
    });
  } else {
    copies_.set(result, id);
  }
}

Fault TraceCheck::second_answer(NodeId id, const void* slot, const Object* result) const {
  const Node& node = snapshot_[id];
  const Edge first = edge_at(snapshot_, first_slots_[id], id);
  const Edge second = edge_at(snapshot_, slot, id);
  Fault fault{Kind::Duplicated,
              {{"before", path_to(snapshot_, id, first)}},
              "An object that is reached a second time has been copied already. What did the first "
              "copy leave behind?"};
  if (slot == first_slots_[id]) {
    fault.facts.emplace_back("after", format("it was copied to {}, and that copy to {}",
                                             address_text(node.told), address_text(result)));
    fault.advice = "This reference was visited twice. Is each object scanned only once?";
    return fault;
  }
  fault.facts.emplace_back("", path_to(snapshot_, id, second));
  fault.facts.emplace_back("after", format("{} is {} and {} is {}", place_text(snapshot_, first),
                                           address_text(node.told), place_text(snapshot_, second),
                                           address_text(result)));
  if (result == node.before || node.told == node.before) {
    fault.kind = Kind::StaleReference;
    fault.advice = "One of them still has the old address. Every visit must return the new one.";
  }
  return fault;
}

// An object's first scan is the last moment at which all its bytes must be the old ones.
void TraceCheck::scanning(const Object* object) {
  const NodeId id = find(object);
  if (id == no_node || std::exchange(snapshot_[id].was_scanned, true)) return;
  CollectorCall::note_progress();
  const Object* image = snapshot_.image(id);
  const bool is_whole =
      object->klass() == image->klass() && !first_difference(image, object, References::Compared);
  if (is_whole) return;
  // Describing it searches all nodes, so there is no looking for a better example.
  report_noted();
  report(damaged_copy(id, object));
}

void TraceCheck::check_grey_copies() const {
  for (NodeId id = 1; id < snapshot_.end(); id++) {
    const Object* copy = snapshot_[id].told;
    if (copy == nullptr || snapshot_[id].was_scanned) continue;
    const Object* image = snapshot_.image(id);
    if (copy->klass() != image->klass() || first_difference(image, copy, References::Ignored)) {
      report(damaged_copy(id, copy));
    }
  }
}

Fault TraceCheck::damaged_copy(NodeId id, const Object* copy) const {
  const Node& node = snapshot_[id];
  const Object* image = snapshot_.image(id);
  const std::string path = path_to(snapshot_, id);
  if (copy == node.before && Collection::forwarding_of(copy) != nullptr) {
    return {Kind::StaleReference,
            {{"before", path}, {"scanned", "the original, which has been forwarded"}},
            "visit_fields must be given the copy. It is the copy's fields that have to change."};
  }
  for (NodeId other = 1; other < snapshot_.end(); other++) {
    const std::byte* start = address_of(snapshot_[other].told);
    if (other == id || start == nullptr || start >= address_of(copy) + image->size() ||
        start + snapshot_.image(other)->size() <= address_of(copy)) {
      continue;
    }
    return {Kind::InUse,
            {{"before", path},
             {"after", format("its {} bytes start at {}, and the {} of {} at {}", image->size(),
                              address_text(copy), snapshot_.image(other)->size(),
                              object_text(snapshot_, other), address_text(start))}},
            "One copy lies on top of another. Does each get Object::size bytes?"};
  }
  if (copy->klass() == image->klass()) {
    return damaged_data(snapshot_, id, copy, *first_difference(image, copy, References::Compared));
  }
  return {Kind::Class,
          {{"before", path}, {"after", "it is at " + HeapView().describe(copy)}},
          "The class is in the header. Is the header copied too, and before the forwarding address "
          "overwrites it?"};
}

void TraceCheck::check_colours(Tracer& tracer) {
  for (NodeId id = 1; id < snapshot_.end(); id++) {
    const Node& node = snapshot_[id];
    if (is_traced_by_vm(node.before)) continue;
    const Object* survivor = tracer.survivor_of(node.before);
    if (node.strength == Strength::Strong && survivor == nullptr) {
      // All that lies behind a lost object is lost too, and says nothing more.
      const NodeId holder = node.edge.holder;
      if (holder != no_node && !is_reached(tracer, snapshot_[holder].before)) continue;
      note(Kind::Lost, is_programs(snapshot_, id), [&] { return white_but_alive(id); });
    } else if (node.strength == Strength::Weak && survivor != nullptr) {
      note(Kind::Garbage, is_programs(snapshot_, id), [&] {
        return Fault{
            Kind::Garbage,
            {{"before", path_to(snapshot_, id)}, {"after", "survivor_of says that it is alive"}},
            "Only weak references lead to it, so it should be white. Does survivor_of "
            "return null for a white object? Are the last collection's marks gone?"};
      });
    } else if (node.told != nullptr && survivor != node.told) {
      note(Kind::StaleReference, is_programs(snapshot_, id), [&] {
        return Fault{Kind::StaleReference,
                     {{"before", path_to(snapshot_, id)},
                      {"after", format("visit returned {}, but survivor_of returns {}",
                                       address_text(node.told), address_text(survivor))}},
                     "Both must give the object's new address."};
      });
    }
  }
  report_noted();
}

Fault TraceCheck::white_but_alive(NodeId id) const {
  const Node& node = snapshot_[id];
  const auto fault = [&](const std::string& what, const char* advice) {
    return Fault{Kind::Lost, {{"before", path_to(snapshot_, id)}, {"after", what}}, advice};
  };
  if (node.told != nullptr) {
    return fault("it was visited, but survivor_of says that it is white",
                 "visit must leave a mark or a forwarding address, and survivor_of must find it.");
  }
  if (node.edge.holder == no_node) {
    return fault("it was never visited", "A trace starts with Collection::visit_roots.");
  }
  return fault(format("it is white, since not all fields of {} were visited",
                      object_text(snapshot_, node.edge.holder)),
               "Every object that turns grey must be given to visit_fields before finish, even one "
               "that turns grey during the scan. Was this one white when the collection began?");
}

bool is_reached(Tracer& tracer, Object* object) {
  if (is_traced_by_vm(object)) return heap_memory().boot().is_marked(object);
  return tracer.survivor_of(object) != nullptr;
}

Fault damaged_data(const Snapshot& snapshot, NodeId id, const Object* object, size_t offset) {
  const Object* image = snapshot.image(id);
  const size_t word = align_down(offset, sizeof(uint32_t));
  const std::string change =
      format("{} has changed: bytes {} to {} of {} were {:#010x} and are {:#010x}",
             place_text(snapshot, {id, static_cast<uint32_t>(offset)}), word, word + 3,
             image->size(), image->get<uint32_t>(word), object->get<uint32_t>(word));
  return {Kind::Payload,
          {{"before", path_to(snapshot, id)}, {"after", change}},
          object != snapshot[id].before
              ? "A copy needs all of the object: Object::size bytes, counted from its header."
              : "This object has not moved, so something wrote to it. Does a hole, or a link of a "
                "free list, reach into a live object?"};
}

}  // namespace cortado::referee
