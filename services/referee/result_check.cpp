#include "services/referee/result_check.hpp"

#include <algorithm>

#include "gc/heap/java_heap.hpp"
#include "gc/support/collector_call.hpp"
#include "services/referee/paths.hpp"
#include "services/referee/trace_check.hpp"
#include "vm/base/format.hpp"

namespace cortado::referee {
namespace {

class ResultCheck {
 public:
  ResultCheck(Snapshot& snapshot, const Collection& collection)
      : snapshot_(snapshot), collection_(collection) {}

  void run() {
    pair_roots();
    // Pairing an object's fields may add to the list.
    for (size_t next = 0; next < paired_.size(); next++) pair_fields(paired_[next]);
    for (const Mismatch& mismatch : mismatches_) {
      const Kind kind = kind_of(mismatch);
      note(kind, is_programs(snapshot_, mismatch.target), [&] { return describe(kind, mismatch); });
    }
    report_noted();
    // A young collection leaves garbage, and one that failed leaves a heap that cannot be walked.
    if (collection_.request.kind != CollectionKind::Young) walk_heap();
  }

 private:
  // A reference that does not lead to its object. It is judged when all the others have been
  // paired, since it matters where the object really is, and whose the address is.
  struct Mismatch {
    NodeId target;
    const Object* value;
    Edge edge;
    const void* root_slot;  // if it is a root, whose Edge takes a search
  };

  void pair_roots() {
    // A compiled frame may show its roots through temporary slots, so these are paired by position.
    std::vector<Object*> of_threads;
    vm().threads->for_each([&](JavaThread& thread) {
      thread.visit_roots([&](Object** slot) { of_threads.push_back(*slot); });
    });
    using enum RootSlot::Owner;
    if (std::ssize(of_threads) != std::ranges::count(snapshot_.roots, Thread, &RootSlot::owner)) {
      report({Kind::Lost, {{"after", "a root of a thread is null"}}, null_advice});
    }
    for (size_t i = 0; i < snapshot_.roots.size(); i++) {
      const auto [slot, target, owner] = snapshot_.roots[i];
      Object* value = owner == Thread ? of_threads[i] : *slot;
      const bool may_be_cleared =
          owner == Conditional || (owner == WeakTable && !is_strong(target));
      if (value != nullptr || !may_be_cleared) pair(target, value, {}, slot);
    }
    if (snapshot_.first_pending == no_node) return;
    // The collection has put more References at the head of the pending list.
    Object** head = vm().pending_references->head();
    Object* pending = *head;
    for (int64_t added = collection_.references.pending_count();
         added > 0 && heap_.look_at(pending) == Found::Object; added--) {
      pending = pending->get<Object*>(layout_.discovered);
    }
    pair(snapshot_.first_pending, pending, {}, head);
  }

  void pair_fields(NodeId id) {
    const Object* image = snapshot_.image(id);
    const Object* object = snapshot_[id].after;
    const ReferenceKind kind = image->klass()->reference_kind;
    const bool is_reference = kind != ReferenceKind::None;
    for_each_field(image, [&](const NarrowRef* old_field) {
      const uint32_t offset = offset_in(image, old_field);
      const NodeId target = snapshot_.find(decode(*old_field));
      auto* value = object->get<Object*>(offset);
      if (target == no_node) {
        // A Reference that has just become pending has new links.
        const bool is_link =
            is_reference && (offset == layout_.next || offset == layout_.discovered);
        if (value != nullptr && !is_link) report(damaged_data(snapshot_, id, object, offset));
        return;
      }
      const bool may_be_cleared = is_reference && offset == layout_.referent &&
                                  kind != ReferenceKind::Final && !is_strong(target);
      if (value != nullptr || !may_be_cleared) pair(target, value, {id, offset}, nullptr);
    });
  }

  void pair(NodeId target, Object* value, Edge edge, const void* root_slot) {
    Node& node = snapshot_[target];
    if (node.after == value && value != nullptr) return;
    if (node.after != nullptr || owners_.get(value) != no_node || damage(target, value)) {
      return mismatches_.push_back({target, value, edge, root_slot});
    }
    node.after = value;
    has_moved_any_ |= value != node.before;
    owners_.set(value, target);
    paired_.push_back(target);
  }

  // Nothing if the address holds a faithful copy of the node.
  std::optional<Kind> damage(NodeId id, const Object* address) const {
    const Object* image = snapshot_.image(id);
    const Found found = heap_.look_at(address);
    if (found == Found::NoSpace || found == Found::Filler) return Kind::Lost;
    if (address->klass() != image->klass()) return Kind::Class;
    if (found != Found::Object) return Kind::Payload;
    // Native code may go on writing to an array through the pauses of a concurrent cycle.
    const bool may_change = collection_.request.kind == CollectionKind::MarkStart &&
                            image->klass()->kind == KlassKind::PrimitiveArray;
    if (!may_change && first_difference(image, address, References::Ignored)) return Kind::Payload;
    if (address->mark().hash() != image->mark().hash()) return Kind::Hash;
    if (address->mark().lock_state() != image->mark().lock_state()) return Kind::Lock;
    return std::nullopt;
  }

  Kind kind_of(const Mismatch& mismatch) const {
    const auto& [target, value, edge, root_slot] = mismatch;
    const Node& node = snapshot_[target];
    if (value == nullptr) return Kind::Lost;
    const std::optional<Kind> harm = damage(target, value);
    const bool is_taken = owners_.get(value) != no_node;
    if (node.after != nullptr) {
      return harm || is_taken || value == node.before ? stale_kind(edge) : Kind::Duplicated;
    }
    // An object that was never visited has not moved. But a collector that slides objects tells
    // nobody where: if others moved, one that it visited likely did.
    const bool has_moved = node.told != nullptr && (has_moved_any_ || node.told != node.before);
    const bool is_itself = harm == Kind::Hash || harm == Kind::Lock;
    if (value == node.before && has_moved && !is_itself) return stale_kind(edge);
    return is_taken ? Kind::Merged : *harm;
  }

  Fault describe(Kind kind, const Mismatch& mismatch) const {
    const NodeId id = mismatch.target;
    const Object* value = mismatch.value;
    const Node& node = snapshot_[id];
    const Object* image = snapshot_.image(id);
    Edge edge =
        mismatch.root_slot != nullptr ? edge_at(snapshot_, mismatch.root_slot, id) : mismatch.edge;
    // If the reference is right and the object wrong, the clearest path will do.
    if (kind == Kind::Hash || kind == Kind::Lock) edge = node.edge;
    const auto fault = [&](const std::string& after, const char* advice) {
      return Fault{kind, {{"before", path_to(snapshot_, id, edge)}, {"after", after}}, advice};
    };
    const std::string leads =
        format("{} is {}", place_text(snapshot_, edge), heap_.describe(value));
    const std::string others =
        node.after != nullptr ? "; other references lead to " + address_text(node.after) : "";
    switch (kind) {
      case Kind::Lost: return fault(leads, value == nullptr ? null_advice : lost_advice(node));
      case Kind::StaleRoot:
        return fault(leads + others,
                     "Its object has moved. A root gets the address that visit returns, or the one "
                     "that the collector gives to Collection::update_roots.");
      case Kind::StaleReference:
        return fault(leads + others,
                     "Its object has moved. Are the fields of every live object updated, at the "
                     "object's new place?");
      case Kind::Duplicated:
        return fault(leads + others, "An object must be copied once, however many refer to it.");
      case Kind::Merged:
        return fault(format("{}, and is {}", leads, object_text(snapshot_, owners_.get(value))),
                     "Each live object needs a new address of its own.");
      case Kind::Payload:
        if (heap_.look_at(value) != Found::Object) return fault(leads, freed_advice);
        return damaged_data(snapshot_, id, value,
                            *first_difference(image, value, References::Ignored));
      case Kind::Hash:
        return fault(
            format("its hash was {:#x} and is {:#x}", image->mark().hash(), value->mark().hash()),
            header_advice);
      case Kind::Lock:
        return fault(
            format("its lock bits were {:02b} and are {:02b}",
                   image->mark_bits & MarkWord::lock_mask, value->mark_bits & MarkWord::lock_mask),
            header_advice);
      default: return fault(leads, "The class is in the header. What has written over it?");
    }
  }

  // What the collector takes to be objects must be the survivors: no more and no fewer.
  void walk_heap() {
    std::vector<bool> is_listed(snapshot_.end());
    // A survivor that the walk has stepped over lies in a hole.
    const auto check_listed = [&](const void* from, const void* to) {
      for (const NodeId id : paired_) {
        const Object* object = snapshot_[id].after;
        if (is_listed[id] || object < from || object >= to) continue;
        note(Kind::Lost, is_programs(snapshot_, id), [&] {
          return Fault{Kind::Lost,
                       {{"before", path_to(snapshot_, id)},
                        {"after", address_text(object) + " lies inside a hole"}},
                       freed_advice};
        });
      }
      report_noted();
    };
    const Object* previous = nullptr;
    const CollectorCall call("for_each_object");
    heap_collector().for_each_object([&](const Object* object) {
      if (object > previous) CollectorCall::note_progress();
      const NodeId id = owners_.get(object);
      is_listed[id] = true;
      if (id == no_node && !may_stay(object)) {
        if (previous != nullptr) check_listed(previous, object);
        report(garbage(object, previous));
      }
      previous = object;
    });
    check_listed(heap_memory().boot().limit(), heap_memory().range().end());
  }

  // For what no root leads to. A concurrent cycle keeps what died while it marked.
  bool may_stay(const Object* object) const {
    const Found found = heap_.look_at(object);
    return found == Found::Filler ||
           (found == Found::Object && collection_.request.kind == CollectionKind::MarkStart);
  }

  Fault garbage(const Object* object, const Object* previous) const {
    const Found found = heap_.look_at(object);
    Fault fault{Kind::Garbage,
                {{"after", "no root leads to " + heap_.describe(object)}},
                "All memory below a space's top must hold live objects or filler. Is every dead "
                "object freed, and every hole filled? Are the last collection's marks gone?"};
    if (const NodeId id = snapshot_.find(object); id != no_node && found == Found::Forwarded) {
      fault.facts.insert(fault.facts.begin(), {"before", path_to(snapshot_, id)});
      fault.advice = "The originals are garbage now. Is their space emptied?";
    } else if (found != Found::Object && previous != nullptr) {
      fault.facts.emplace_back("", "it follows " + heap_.describe(previous));
    }
    return fault;
  }

  // A young collection has no moment at which the colours could be checked.
  const char* lost_advice(const Node& node) const {
    if (collection_.request.kind != CollectionKind::Young || node.told != nullptr)
      return freed_advice;
    return "The young collection never reached it. Of the old objects it reads only those on dirty "
           "cards. Did the store of this reference mark its card?";
  }

  bool is_strong(NodeId id) const { return snapshot_[id].strength == Strength::Strong; }

  static constexpr const char* null_advice =
      "Only a weak reference to a white object may be cleared. What do visit and survivor_of "
      "return for this one?";
  static constexpr const char* freed_advice =
      "It was reached, and then its memory was freed. Does each hole end where the next live "
      "object starts, and the space's top lie above the last?";
  static constexpr const char* header_advice =
      "The identity hash and the lock are in the header's mark. A collector must keep both, and "
      "take back any bit that it has borrowed there.";

  Snapshot& snapshot_;
  const Collection& collection_;
  const ReferenceLayout& layout_ = vm().pending_references->layout;
  const HeapView heap_;
  WordTable owners_;  // the node that is paired with each address
  std::vector<NodeId> paired_;
  std::vector<Mismatch> mismatches_;
  bool has_moved_any_ = false;
};

}  // namespace

void check_result(Snapshot& snapshot, const Collection& collection) {
  ResultCheck(snapshot, collection).run();
}

}  // namespace cortado::referee
