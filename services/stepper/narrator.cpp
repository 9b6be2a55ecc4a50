#include "services/stepper/narrator.hpp"

#include <algorithm>
#include <utility>

#include "services/common/wording.hpp"
#include "services/stepper/stacks.hpp"
#include "vm/base/format.hpp"
#include "vm/oops/klass.hpp"

namespace cortado::stepper {
namespace {

struct Gloss {
  std::string_view phase;
  std::string_view text;
};

constexpr Gloss collection_phases[] = {
    {"Scan dirty cards",
     "Dirty cards scanned. They mark the old objects that were written to, the only old ones that "
     "can point to young ones, so the rest of the old generation was not read."},
    {"Scan roots",
     "Roots scanned. Each young object that a stack or a handle points to has been copied, and "
     "the pointer changed to the copy."},
    {"Copy reachable objects",
     "Everything reachable from those copies has been copied too. The garbage was never looked "
     "at."},
    {"Process references",
     "References processed. A weak reference to an object that was not copied is now cleared."},
    {"Empty eden and swap survivors",
     "Eden is empty again, by moving one pointer, and the two survivor spaces have swapped roles."},
    {"Phase 1: Mark live objects",
     "Marked: every object that can be reached from a root has its bit set in the mark bitmap."},
    {"Phase 2: Compute new object addresses",
     "Planned: each live object will slide down by the size of the garbage below it."},
    {"Phase 3: Adjust pointers",
     "Adjusted: every root and field now holds the address that its object is going to have."},
    {"Phase 4: Move objects", "Moved: the live objects lie end to end, with the free space above."},
};

Moment phase_moment(std::string_view phase) {
  const auto* gloss = std::ranges::find(collection_phases, phase, &Gloss::phase);
  const bool is_known = gloss != std::end(collection_phases);
  return {"operation", is_known ? std::string(gloss->text) : format("{}: done.", phase)};
}

std::string explain_slow_allocation(const event::SlowAllocation& slow) {
  const std::string need = format("{} needs {}", slow.thread, describe_size(slow.request));
  if (slow.decision.starts_with("collect")) {
    return format("{}, and {}. It will ask for a collection.", need,
                  slow.decision.substr(slow.decision.find(' ') + 1));
  }
  if (slow.decision == "refill" && slow.waste_limit == 0) {
    return need + " and has no TLAB yet, so it takes its first from eden.";
  }
  const std::string left = format("{}, but its TLAB has {} left.", need, describe_size(slow.free));
  if (slow.decision == "refill") {
    return format("{} That is within the waste limit of {}, so it takes a new TLAB from eden.",
                  left, describe_size(slow.waste_limit));
  }
  if (slow.decision == "allocate in eden" && slow.free > slow.waste_limit) {
    return format(
        "{} That is too much to throw away (the waste limit is {}), so it keeps the TLAB and puts "
        "this one object directly in eden.",
        left, describe_size(slow.waste_limit));
  }
  return format("{}. No TLAB will do, so it will {}.", need, slow.decision);
}

std::string explain_release(const SafepointProgress& safepoint) {
  const std::string over =
      format("Safepoint {} is over, and the threads may run again.", safepoint.id);
  if (!safepoint.last) return over + " It had to wait for nobody: all were safe already.";
  return format("{} Stopping them took {}, the time that {} needed to arrive.", over,
                counted(safepoint.reached_at.value_or(0) - safepoint.requested_at, "tick"),
                safepoint.last_name);
}

// Events spell a method "java.lang.String::charAt".
bool is_jdks(std::string_view method) {
  const std::string_view holder = method.substr(0, method.find("::"));
  return std::ranges::none_of(program_classes(),
                              [&](const Klass* klass) { return klass->external_name() == holder; });
}

std::string dotted(std::string_view method) {
  const size_t colons = method.find("::");
  if (colons == std::string_view::npos) return std::string(method);
  const std::string_view holder = method.substr(0, colons);
  return format("{}.{}", holder.substr(holder.rfind('.') + 1), method.substr(colons + 2));
}

std::string explain_compilation(const event::Compilation& done, std::string_view cause) {
  const std::string name = dotted(done.method);
  if (!done.succeeded) return format("The compiler gave up on {}: {}.", name, done.outcome);
  return format("{} was compiled to nmethod {} ({}), because {}. {}", name, done.compile_id,
                describe_size(done.code_size), cause,
                done.is_osr ? format("A frame that is in the loop at bytecode {} can move into it.",
                                     done.osr_bci)
                            : "Its next call runs the machine code.");
}

std::string explain_scan(const event::SweepStackScan& scan) {
  return format("the sweeper scanned {}, and found {} of {} on them",
                counted(scan.threads, "stack"), scan.on_stacks, counted(scan.nmethods, "nmethod"));
}

std::optional<Moment> hear_sweeper(const PostedEvent& event) {
  if (const auto* change = event.as<event::NmethodStateChange>()) {
    if (change->previous == "new") return std::nullopt;
    return Moment{"sweep",
                  format("nmethod {} ({}) goes from {} to {}, because {}.", change->compile_id,
                         dotted(change->method), change->previous, change->state, change->reason),
                  is_jdks(change->method)};
  }
  if (const auto* kept = event.as<event::NmethodSurvived>()) {
    return Moment{"sweep",
                  format("nmethod {} ({}) stays {} in sweep {}, because {}.", kept->compile_id,
                         dotted(kept->method), kept->state, kept->sweep_id, kept->reason),
                  is_jdks(kept->method)};
  }
  if (const auto* end = event.as<event::SweepCodeCache>()) {
    return Moment{"sweep",
                  format("Sweep {} has visited {}: {} became zombies, {} were marked for "
                         "reclamation and {} were freed. {} of the cache are in use.",
                         end->sweep_id, counted(end->swept_count, "nmethod"), end->zombified_count,
                         end->marked_count, end->flushed_count, describe_size(end->used))};
  }
  if (const auto* full = event.as<event::CodeCacheFull>()) {
    return Moment{"sweep",
                  format("The code cache is full, so the compiler stops. It needed {} in "
                         "one piece; {} are free, and the largest hole has {}.",
                         describe_size(full->asked), describe_size(full->unallocated_capacity),
                         describe_size(full->largest_hole))};
  }
  if (const auto* restart = event.as<event::CompilerRestart>()) {
    return Moment{"sweep", format("The compiler starts again: sweeping has left a hole of {}.",
                                  describe_size(restart->largest_hole))};
  }
  return std::nullopt;
}

std::optional<Moment> hear_threads(const PostedEvent& event) {
  if (const auto* start = event.as<event::ThreadStart>()) {
    return Moment{"thread", format("{} has started.", start->name), start->is_daemon};
  }
  if (const auto* end = event.as<event::ThreadEnd>()) {
    return Moment{"thread", format("{} has ended.", end->name)};
  }
  if (const auto* mark = event.as<event::StartMark>(); mark != nullptr && mark->cause != "main") {
    return Moment{"mark",
                  "The program has marked a start. The young generation is empty, and the "
                  "schedule begins afresh from the seed."};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Moment> Narrator::hear(const PostedEvent& event, const SafepointProgress* safepoint) {
  if (safepoint != nullptr) {
    if (std::optional<Moment> moment = hear_safepoint(event, *safepoint)) {
      moment->is_routine = safepoint->is_housekeeping();
      return moment;
    }
  }
  if (std::optional<Moment> moment = hear_collector(event)) return moment;
  if (std::optional<Moment> moment = hear_compiler(event)) return moment;
  if (std::optional<Moment> moment = hear_sweeper(event)) return moment;
  return hear_threads(event);
}

std::optional<Moment> Narrator::hear_safepoint(const PostedEvent& event,
                                               const SafepointProgress& safepoint) {
  if (event.as<event::SafepointBegin>() != nullptr) {
    return Moment{"request", explain_request(safepoint)};
  }
  if (const auto* sync = event.as<event::NativeMemorySync>()) {
    cleanup_result_ =
        format("NMT gathered {} ({}), which its worker will merge",
               counted(sync->recorders, "recorder"), counted(sync->records, "record"));
  }
  if (const auto* scan = event.as<event::SweepStackScan>()) {
    if (safepoint.phase == "operation")
      return Moment{"operation", "Now " + explain_scan(*scan) + "."};
    cleanup_result_ = explain_scan(*scan);
  }
  if (const auto* cleanup = event.as<event::SafepointCleanup>()) {
    return Moment{"cleanup", explain_cleanup(cleanup->task)};
  }
  if (event.as<event::SafepointEnd>() != nullptr) {
    return Moment{"release", explain_release(safepoint)};
  }
  return std::nullopt;
}

std::string Narrator::explain_request(const SafepointProgress& safepoint) {
  const bool is_for_room = safepoint.operation == "GenCollectForAllocation";
  return format(
      "Safepoint {} requested by {} for {}{}. {}", safepoint.id,
      safepoint.requester == helper_name ? "you" : safepoint.requester, safepoint.purpose(),
      is_for_room ? ": " + shortage_ : "",
      safepoint.awaited.empty()
          ? "Every thread is safe already, so there is no wait."
          : format("It must wait for {}.", counted(std::ssize(safepoint.awaited), "thread")));
}

std::string Narrator::explain_cleanup(std::string_view task) {
  const std::string result = std::exchange(cleanup_result_, "");
  if (!result.empty()) return format("Clean-up: {}.", result);
  if (task == "mark nmethods")
    return "Clean-up: the sweeper needs no scan of the stacks this time.";
  return format("Clean-up: with the world stopped anyway, the VM takes the chance to {}.", task);
}

std::optional<Moment> Narrator::hear_collector(const PostedEvent& event) {
  if (const auto* slow = event.as<event::SlowAllocation>()) {
    if (slow->decision.starts_with("collect")) {
      shortage_ = format("{} did not fit{}", describe_size(slow->request),
                         slow->decision.substr(slow->decision.find(',')));
    }
    return Moment{"tlab", explain_slow_allocation(*slow)};
  }
  if (const auto* start = event.as<event::CollectionStart>()) {
    has_promotion_failed_ = false;
    return Moment{"operation",
                  format("GC({}) begins, caused by {}. {}", start->gc_id, start->cause,
                         start->kind == "Young"
                             ? "A young collection copies what is alive out of eden and the "
                               "survivor space, and leaves the rest behind."
                             : "A full collection marks what is alive in the whole heap, and "
                               "slides it together.")};
  }
  if (const auto* phase = event.as<event::YoungPhaseEnd>()) return phase_moment(phase->phase);
  if (const auto* phase = event.as<event::FullPhaseEnd>()) return phase_moment(phase->phase);
  if (const auto* survivors = event.as<event::YoungSurvivors>()) survivors_ = *survivors;
  if (event.as<event::PromotionFailed>() != nullptr) has_promotion_failed_ = true;
  if (const auto* end = event.as<event::CollectionEnd>()) {
    return Moment{"operation", explain_collection(*end)};
  }
  return std::nullopt;
}

std::string Narrator::explain_collection(const event::CollectionEnd& end) const {
  const std::string freed =
      describe_size(end.used_before - std::min(end.used_before, end.used_after));
  if (end.kind != "Young") {
    return format("Full collection: {} freed, {} still in use.", freed,
                  describe_size(end.used_after));
  }
  return format("Young collection: {} copied ({} to the survivor space, {} promoted), {} freed.{}",
                counted(survivors_.objects, "object"), describe_size(survivors_.survived),
                describe_size(survivors_.promoted), freed,
                has_promotion_failed_ ? " Some found no room, so a full collection follows." : "");
}

std::optional<Moment> Narrator::hear_compiler(const PostedEvent& event) {
  if (const auto* start = event.as<event::CompilationStart>()) compile_cause_ = start->cause;
  if (const auto* done = event.as<event::Compilation>()) {
    return Moment{"compile", explain_compilation(*done, compile_cause_), is_jdks(done->method)};
  }
  if (const auto* left = event.as<event::Deoptimization>()) {
    return Moment{
        "deopt",
        format("A frame of nmethod {} has gone back to the interpreter, at the {} in {} "
               "(bytecode {}). The reason: {}.",
               left->compile_id, left->instruction, dotted(left->method), left->bci, left->reason),
        is_jdks(left->method)};
  }
  return std::nullopt;
}

}  // namespace cortado::stepper
