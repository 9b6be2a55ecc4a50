#include "services/stepper/heap_narrator.hpp"

#include <algorithm>

#include "gc/collector.hpp"
#include "gc/heap/java_heap.hpp"
#include "services/common/text.hpp"
#include "services/common/wording.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"

namespace cortado::stepper {
namespace {

struct Gloss {
  std::string_view collectors;  // with spaces between
  std::string_view step;        // a kind of pause as it begins, or a phase that has ended
  std::string_view text;
};

constexpr Gloss glosses[] = {
    {"generational", "Young",
     "A young collection copies what is alive out of eden and the survivor space, and leaves the "
     "rest behind."},
    {"generational", "Scan dirty cards",
     "Dirty cards scanned. They mark the old objects that were written to, the only old ones that "
     "can point to young ones, so the rest of the old generation was not read."},
    {"generational", "Scan roots",
     "Roots scanned. Each young object that a stack or a handle points to has been copied, and "
     "the pointer changed to the copy."},
    {"generational", "Copy reachable objects",
     "Everything reachable from those copies has been copied too. The garbage was never looked "
     "at."},
    {"generational semispace", "Process references",
     "References processed. A weak reference to an object that was not copied is now cleared."},
    {"generational", "Empty eden and swap survivors",
     "Eden is empty again, by moving one pointer, and the two survivor spaces have swapped roles."},
    {"generational", "Full",
     "A full collection marks what is alive in the whole heap, and slides it together."},
    {"generational", "Phase 1: Mark live objects",
     "Marked: every object that can be reached from a root has its bit set in the mark bitmap."},
    {"generational", "Phase 2: Compute new object addresses",
     "Planned: each live object will slide down by the size of the garbage below it."},
    {"generational", "Phase 3: Adjust pointers",
     "Adjusted: every root and field now holds the address that its object is going to have."},
    {"generational", "Phase 4: Move objects",
     "Moved: the live objects lie end to end, with the free space above."},

    {"semispace", "Full",
     "It copies what is alive out of from-space into to-space, and leaves the rest behind."},
    {"semispace", "Copy the roots' objects",
     "Roots visited. Each object that a root points to has been copied to to-space, and the root "
     "changed to the copy. The copies are grey: their fields still point into from-space."},
    {"semispace", "Scan the copies",
     "The scan pointer has caught up with the top of to-space, so everything reachable has been "
     "copied. The garbage was never looked at."},
    {"semispace", "Swap the spaces",
     "The old from-space is empty again, and the two spaces have swapped names."},

    {"mark-sweep", "Full",
     "It marks what is alive, and sweeps the rest into holes. Every object keeps its address."},
    {"concurrent", "Full",
     "This is no concurrent cycle: it marks and sweeps the whole heap with the world stopped."},
    {"mark-sweep concurrent", "Mark the roots' objects",
     "Roots visited. Each object that a root points to is grey: it is marked, but its fields are "
     "still to be read."},
    {"mark-sweep concurrent", "Mark what they reach",
     "No grey object is left, so everything reachable has its bits set in the mark bitmap."},
    {"mark-sweep concurrent", "Process references",
     "References processed. A weak reference to an object that was not marked is now cleared."},
    {"mark-sweep concurrent", "Sweep",
     "Swept: each run of unmarked memory is now free for new objects, and the marks are clear "
     "again."},

    {"concurrent", "Mark Start",
     "This first pause of a cycle only visits the roots. Whatever can be reached from them now is "
     "the snapshot, and will survive the cycle."},
    {"concurrent", "Mark End",
     "With every thread stopped, the marker can take what is left in their barrier buffers."},
    {"concurrent", "Empty the barrier's buffers",
     "The barrier's buffers are empty. The objects that the barrier had saved there are marked."},
};

// Empty if the collector or the step is not one of ours.
std::string gloss_of(std::string_view step) {
  const auto* gloss = std::ranges::find_if(glosses, [&](const Gloss& row) {
    return row.step == step &&
           std::ranges::count(split_words(row.collectors), heap_collector_type().name) > 0;
  });
  return gloss != std::end(glosses) ? std::string(gloss->text) : "";
}

Moment phase_moment(std::string_view phase) {
  const std::string gloss = gloss_of(phase);
  return {"operation", gloss.empty() ? format("{}: done.", phase) : gloss};
}

std::string explain_start(const event::CollectionStart& start) {
  const std::string gloss = gloss_of(start.kind);
  return format("GC({}) {}. {}", start.gc_id,
                start.pause == CollectionKind::MarkEnd
                    ? "tries to end its marking"
                    : format("begins, caused by {}", start.cause),
                !gloss.empty() ? gloss
                               : format("This is a {} pause of the collector {}.", start.kind,
                                        heap_collector_type().name));
}

std::string explain_slow_allocation(const event::SlowAllocation& slow) {
  const std::string need = format("{} needs {}", slow.thread, describe_size(slow.request));
  const std::string_view source = name_of_allocation_space();
  if (slow.decision.starts_with("collect")) {
    return format("{}, and {}. It will ask for a collection.", need,
                  slow.decision.substr(slow.decision.find(' ') + 1));
  }
  if (slow.decision == "refill" && slow.waste_limit == 0) {
    return format("{} and has no TLAB yet, so it takes its first from {}.", need, source);
  }
  const std::string left = format("{}, but its TLAB has {} left.", need, describe_size(slow.free));
  if (slow.decision == "refill") {
    return format("{} That is within the waste limit of {}, so it takes a new TLAB from {}.", left,
                  describe_size(slow.waste_limit), source);
  }
  if (slow.decision.ends_with(source) && slow.free > slow.waste_limit) {
    return format(
        "{} That is too much to throw away (the waste limit is {}), so it keeps the TLAB and puts "
        "this one object directly in {}.",
        left, describe_size(slow.waste_limit), source);
  }
  return format("{}. No TLAB will do, so it will {}.", need, slow.decision);
}

std::string explain_barrier() {
  return vm().flags.UseSnapshotBarrier
             ? "Marking is on: from now each store of a reference first calls the barrier, and "
               "each new object counts as marked."
             : "Marking is on, but -XX:-UseSnapshotBarrier has switched the barrier off. A store "
               "can now hide a live object from the marker.";
}

}  // namespace

std::optional<Moment> HeapNarrator::hear(const PostedEvent& event) {
  if (const auto* slow = event.as<event::SlowAllocation>()) {
    if (slow->decision.starts_with("collect")) {
      shortage_ = format("{} did not fit{}", describe_size(slow->request),
                         slow->decision.substr(slow->decision.find(',')));
    }
    return Moment{"tlab", explain_slow_allocation(*slow)};
  }
  if (const auto* start = event.as<event::CollectionStart>()) {
    survivors_.reset();
    sweep_.reset();
    has_promotion_failed_ = false;
    if (start->pause == CollectionKind::MarkStart) is_cut_short_ = false;
    return Moment{
        .kind = "operation", .explanation = explain_start(*start), .starts_collection = true};
  }
  if (const auto* phase = event.as<event::YoungPhaseEnd>()) return phase_moment(phase->phase);
  if (const auto* phase = event.as<event::FullPhaseEnd>()) return phase_moment(phase->phase);
  if (const auto* survivors = event.as<event::YoungSurvivors>()) survivors_ = *survivors;
  if (const auto* sweep = event.as<event::SweepResult>()) sweep_ = *sweep;
  if (event.as<event::PromotionFailed>() != nullptr) has_promotion_failed_ = true;
  if (const auto* end = event.as<event::CollectionEnd>()) {
    return Moment{"operation", explain_pause(*end)};
  }
  return hear_cycle(event);
}

// What a cycle does between and after its pauses.
std::optional<Moment> HeapNarrator::hear_cycle(const PostedEvent& event) {
  if (const auto* cut = event.as<event::CycleCutShort>()) {
    is_cut_short_ = true;
    return Moment{"operation", format("The cycle GC({}) is cut short, by {}. The rest of it runs "
                                      "now, with the world stopped.",
                                      cut->gc_id, cut->cause)};
  }
  if (const auto* end = event.as<event::CycleEnd>()) {
    return Moment{is_cut_short_ ? "operation" : "concurrent",
                  format("The sweep is done, which ends the cycle GC({}). {} were in use when it "
                         "began, and {} are now, with all that was allocated meanwhile.{}",
                         end->gc_id, describe_size(end->used_before),
                         describe_size(end->used_after), explain_holes())};
  }
  if (const auto* start = event.as<event::ConcurrentPhaseStart>()) {
    return Moment{"concurrent", format("{}: {} {} in small steps, while the program runs.",
                                       start->phase, marker_thread_name,
                                       barriers::is_marking ? "reads the fields of the grey objects"
                                                            : "frees the unmarked memory")};
  }
  // The marker also ends its phase when it finds that another thread has finished the cycle.
  if (event.as<event::ConcurrentPhaseEnd>() != nullptr && barriers::is_marking) {
    return Moment{"concurrent",
                  format("{} has found no more grey objects. But a thread may hold some in its "
                         "barrier buffer, so marking can end only in a pause.",
                         marker_thread_name)};
  }
  return std::nullopt;
}

std::string HeapNarrator::explain_pause(const event::CollectionEnd& end) const {
  const std::string freed =
      describe_size(end.used_before - std::min(end.used_before, end.used_after));
  if (end.pause == CollectionKind::Young) return explain_young_result(freed);
  if (end.pause == CollectionKind::MarkStart) return explain_barrier();
  if (end.pause == CollectionKind::Full) {
    return format("Full collection: {} freed, {} still in use.{}", freed,
                  describe_size(end.used_after), explain_holes());
  }
  return barriers::is_marking
             ? "Too much is still grey for a short pause. Marking goes on while the program runs, "
               "and another pause will follow."
             : "Marking is over, and the barrier is off. Whatever is not marked is garbage, which "
               "the sweep will free.";
}

std::string HeapNarrator::explain_young_result(const std::string& freed) const {
  if (!survivors_) return format("Young collection: {} freed.", freed);
  return format("Young collection: {} copied ({} to the survivor space, {} promoted), {} freed.{}",
                counted(survivors_->objects, "object"), describe_size(survivors_->survived),
                describe_size(survivors_->promoted), freed,
                has_promotion_failed_ ? " Some found no room, so a full collection follows." : "");
}

std::string HeapNarrator::explain_holes() const {
  if (!sweep_ || sweep_->holes == 0) return "";
  return format(" The sweep found {} between live objects, of up to {}.",
                counted(sweep_->holes, "hole"), describe_size(sweep_->largest_hole));
}

}  // namespace cortado::stepper
