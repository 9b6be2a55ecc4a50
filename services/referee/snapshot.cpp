#include "services/referee/snapshot.hpp"

#include "services/referee/paths.hpp"
#include "services/referee/verdict.hpp"
#include "vm/runtime/engine.hpp"

namespace cortado::referee {

// The search goes from the strongest roots to the weakest, so each node gets its true strength.
Snapshot::Snapshot(const Collection& collection) : collection_(collection) {
  add_strong_roots();

  strength_ = Strength::Finalizable;
  follow_referents(final_references_);

  strength_ = Strength::Weak;
  follow_referents(weak_references_);
  vm().strong_roots->visit_conditional(
      [&](Object** slot) { add_slot(slot, RootSlot::Owner::Conditional); });
  vm().weak_roots->visit_all([&](Object** slot) { add_slot(slot, RootSlot::Owner::WeakTable); });
  scan_new_nodes();
}

void Snapshot::take_numbers_from(const Snapshot& earlier) {
  uint32_t unused = earlier.end();
  for (NodeId id = 1; id < end(); id++) {
    const NodeId known = earlier.find(nodes_[id].before);
    nodes_[id].number = known != no_node ? earlier[known].number : unused++;
  }
}

// The roots that a student knows go first, so that paths start from them where they can.
void Snapshot::add_strong_roots() {
  const leaks::RankedRoots ranks = leaks::gather_roots();
  vm().threads->for_each([&](const JavaThread& thread) { thread_names[&thread] = thread.name(); });
  for (const leaks::Root& root : ranks.program_frames) add_named(root);
  for (const leaks::Root& root : ranks.lasting) add_named(root);
  const auto add_as_root = [&](Cohort& cohort) { add_cohort(cohort, no_node); };
  visit_pinned_cohorts(add_as_root);
  std::vector<Object*> in_running_code;
  vm().threads->for_each([&](const JavaThread& thread) {
    vm().engine->visit_running_code(thread, add_as_root,
                                    [&](Object** slot) { in_running_code.push_back(*slot); });
  });
  scan_new_nodes();

  for (const leaks::Root& root : ranks.passing) add_named(root);
  for (Object* object : in_running_code) add_root(object);
  vm().threads->for_each([&](JavaThread& thread) {
    thread.visit_roots([&](Object** slot) { add_slot(slot, RootSlot::Owner::Thread); });
  });
  vm().strong_roots->visit_unconditional(
      [&](Object** slot) { add_slot(slot, RootSlot::Owner::Vm); });
  first_pending = find(*vm().pending_references->head());
  scan_new_nodes();
}

void Snapshot::add_named(const leaks::Root& root) {
  named_roots.push_back(root);
  add(root.object, {no_node, static_cast<uint32_t>(named_roots.size() - 1)});
}

void Snapshot::add_slot(Object** slot, RootSlot::Owner owner) {
  roots.push_back({slot, add_root(*slot), owner});
}

// For a root of the VM's own, which has no better name.
NodeId Snapshot::add_root(Object* object) {
  add(object, unnamed_root);
  return find(object);
}

void Snapshot::add_cohort(Cohort& cohort, NodeId holder) {
  if (!cohorts_.insert(&cohort).second) return;
  for (Object** root : cohort.roots()) {
    if (holder == no_node) {
      add_root(*root);
    } else {
      add(*root, {holder, object_offsets::klass});
    }
  }
}

void Snapshot::add(Object* object, Edge edge) {
  if (object == nullptr || find(object) != no_node) return;
  if (const Found found = heap_before.look_at(object); found != Found::Object) {
    const bool is_freed = found == Found::Filler || found == Found::NoSpace;
    report({is_freed ? Kind::Lost : Kind::Class,
            {{"path", path_through(*this, edge)}, {"leads to", heap_before.describe(object)}},
            "The last collection left the heap whole, so this has happened since. Does allocation "
            "or sweeping write to memory that is in use?"});
  }
  index_.set(object, nodes_.size());
  nodes_.push_back({.before = object,
                    .image = images_.size(),
                    .edge = edge,
                    .number = end(),
                    .strength = strength_});
  const auto* words = reinterpret_cast<const uint64_t*>(object);
  images_.insert(images_.end(), words, words + object->size() / sizeof(uint64_t));
}

// The list of nodes is the search's own queue, as the to-space is in Cheney's algorithm.
void Snapshot::scan_new_nodes() {
  for (; unscanned_ < end(); unscanned_++) {
    const Object* object = nodes_[unscanned_].before;
    object->for_each_reference([&](const NarrowRef* field) {
      add(decode(*field), {unscanned_, offset_in(object, field)});
    });
    if (is_reference_object(object)) scan_referent(unscanned_);
    for_each_cohort_of(object, [&](Cohort& cohort) { add_cohort(cohort, unscanned_); });
  }
}

// These are the rules of gc/support/reference_processor.hpp.
void Snapshot::scan_referent(NodeId reference) {
  const Object* object = nodes_[reference].before;
  const ReferenceKind kind = object->klass()->reference_kind;
  const ReferenceLayout& layout = vm().pending_references->layout;
  const bool has_fired = kind == ReferenceKind::Final && object->get<Object*>(layout.next);
  // A concurrent marker met the Reference at some earlier time, when it may have been out of use.
  const bool is_in_use = kind == ReferenceKind::Soft &&
                         collection_.request.kind != CollectionKind::MarkStart &&
                         collection_.references.was_used_lately(object);
  if (strength_ != Strength::Strong || has_fired || is_in_use) {
    add(decode(*referent_field(object)), {reference, layout.referent});
  } else {
    (kind == ReferenceKind::Final ? final_references_ : weak_references_).push_back(reference);
  }
}

void Snapshot::follow_referents(const std::vector<NodeId>& references) {
  for (const NodeId reference : references) scan_referent(reference);
  scan_new_nodes();
}

}  // namespace cortado::referee
