#include "gc/support/reference_processor.hpp"

#include <string_view>

#include "gc/support/object_graph.hpp"
#include "vm/base/events.hpp"
#include "vm/base/os/clock.hpp"

namespace cortado {
namespace {

constexpr std::string_view kind_names[] = {"", "Soft", "Weak", "Final", "Phantom"};

const ReferenceLayout& layout() { return vm().pending_references->layout; }

// A final reference keeps its referent while it is pending, so `next` records that it has fired.
bool has_fired(const Object* final_reference) {
  return final_reference->get<Object*>(layout().next) != nullptr;
}

}  // namespace

bool ReferenceProcessor::discover(Object* reference) {
  const ReferenceKind kind = reference->klass()->reference_kind;
  if (!is_discovering_ || *referent_field(reference) == 0) return false;
  if (kind == ReferenceKind::Final && has_fired(reference)) return false;
  if (kind == ReferenceKind::Soft && was_used_lately(reference)) return false;
  discovered(kind).push_back(reference);
  return true;
}

bool ReferenceProcessor::was_used_lately(const Object* soft_reference) const {
  if (soft_lifetime_millis_ == clear_all_soft_references) return false;
  // A young collection may have copied the mirror. The original's statics are still readable.
  const auto now = (*layout().soft_reference_mirror)->get<int64_t>(layout().soft_clock);
  return now - soft_reference->get<int64_t>(layout().soft_timestamp) <= soft_lifetime_millis_;
}

void ReferenceProcessor::process(const Trace& trace) {
  // A Reference that only a finalizer can reach waits for a later collection.
  is_discovering_ = false;
  clear_unreached(ReferenceKind::Soft, trace);
  clear_unreached(ReferenceKind::Weak, trace);
  revive_for_finalization(trace);
  clear_unreached(ReferenceKind::Phantom, trace);
}

// The others are pointed at their referents' new places.
std::vector<Object*> ReferenceProcessor::take_unreached(ReferenceKind kind, const Trace& trace) {
  std::vector<Object*> references = std::move(discovered(kind));
  const auto discovered_count = std::ssize(references);
  std::erase_if(references, [&](const Object* reference) {
    // The program may have cleared it while a concurrent cycle was marking.
    if (*referent_field(reference) == 0) return true;
    const Object* referent = trace.survivor_of(decode(*referent_field(reference)));
    if (referent != nullptr) store_reference(referent_field(reference), referent);
    return referent != nullptr;
  });
  CORTADO_POST(ReferencesProcessed, .gc_id = gc_id_, .kind = kind_names[static_cast<size_t>(kind)],
               .discovered = discovered_count, .pending = std::ssize(references));
  return references;
}

void ReferenceProcessor::clear_unreached(ReferenceKind kind, const Trace& trace) {
  for (Object* reference : take_unreached(kind, trace)) {
    *referent_field(reference) = 0;
    make_pending(reference);
  }
}

// All are chosen before any is revived, so objects that refer to each other are finalized together.
void ReferenceProcessor::revive_for_finalization(const Trace& trace) {
  for (Object* reference : take_unreached(ReferenceKind::Final, trace)) {
    trace.keep_alive(referent_field(reference));
    reference->set<Object*>(layout().next, reference);
    make_pending(reference);
  }
}

void ReferenceProcessor::make_pending(Object* reference) {
  Object** head = vm().pending_references->head();
  reference->set<Object*>(layout().discovered, *head);
  *head = reference;
  pending_count_++;
}

void update_soft_reference_clock() {
  if (layout().soft_reference_mirror == nullptr) return;
  Object* mirror = *layout().soft_reference_mirror;
  mirror->set<int64_t>(layout().soft_clock, clock::uptime() / nanos_per_milli);
}

}  // namespace cortado
