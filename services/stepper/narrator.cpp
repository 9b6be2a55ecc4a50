#include "services/stepper/narrator.hpp"

#include <algorithm>
#include <utility>

#include "gc/heap/java_heap.hpp"
#include "services/common/wording.hpp"
#include "services/stepper/pictures/compiler_picture.hpp"
#include "services/stepper/pictures/lock_picture.hpp"
#include "services/stepper/stacks.hpp"
#include "vm/base/format.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/oops/klass.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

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
                  is_jdks(change->method), change->compile_id};
  }
  if (const auto* kept = event.as<event::NmethodSurvived>()) {
    return Moment{"sweep",
                  format("nmethod {} ({}) stays {} in sweep {}, because {}.", kept->compile_id,
                         dotted(kept->method), kept->state, kept->sweep_id, kept->reason),
                  is_jdks(kept->method), kept->compile_id};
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
                  format("The program has marked a start. The {}schedule begins afresh "
                         "from the seed.",
                         heap_has_generations() ? "young generation is empty, and the " : "")};
  }
  return std::nullopt;
}

// `name` has slashes or dots, as the event has it.
Moment class_moment(std::string_view name, bool is_programs, std::string_view what) {
  const ScheduledThread& thread = Scheduler::get().running();
  const std::string whose =
      is_programs && thread.java != nullptr && top_frame(*thread.java)
          ? format(" {} needs it in {}.", thread_name(thread), describe_whereabouts(*thread.java))
          : "";
  return {.kind = "class",
          .explanation = format("{} {}.{}", name.substr(name.find_last_of("/.") + 1), what, whose),
          .is_routine = !is_programs,
          .class_name = std::string(name)};
}

std::optional<Moment> hear_classes(const PostedEvent& event) {
  const auto is_programs = [](std::string_view name) {
    return std::ranges::any_of(program_classes(),
                               [&](const Klass* klass) { return klass->name->view() == name; });
  };
  if (const auto* load = event.as<event::ClassLoad>()) {
    return class_moment(load->name, is_program_class(load->klass),
                        "is loaded: its class file has been read, but none of it has run");
  }
  if (const auto* link = event.as<event::ClassLink>()) {
    return class_moment(link->name, is_programs(link->name),
                        "is linked: it is ready to be initialized, and has its tables of methods");
  }
  if (const auto* start = event.as<event::ClassInitialize>()) {
    return class_moment(start->name, is_programs(start->name),
                        "is being initialized: its static initializer, if it has one, runs next");
  }
  return std::nullopt;
}

Moment hear_monitor(const event::MonitorAction& done) {
  const ScheduledThread& thread = Scheduler::get().running();
  // It is the program's own business if its code came straight here, or through java.lang.Object.
  std::optional<JavaFrame> caller;
  for_each_frame(*thread.java, [&](const Frame& frame) {
    caller = static_cast<const JavaFrame&>(frame);
    return frame.method->holder->super == nullptr;
  });
  const std::string who = caller
                              ? format("{}, in {},", thread_name(thread), describe_place(*caller))
                              : thread_name(thread);
  const std::string monitor = describe_monitor(done.monitor);
  std::string text;
  if (done.action == "contend") {
    text =
        format("{} must queue for {}, which {} holds.", who, monitor, name_of_holder(done.monitor));
  } else if (done.action == "wait") {
    text = format("{} is about to unlock {}, and to wait for a notify.", who, monitor);
  } else if (done.woken == 0) {
    text = format("{} called {} on {}. Nobody was waiting, so that has no effect.", who,
                  done.action, monitor);
  } else {
    text = format("{} called {} on {}. That moved {} from its wait set to the queue for its lock.",
                  who, done.action, monitor, counted(done.woken, "thread"));
  }
  return {"monitor", text, !caller || !is_program_method(*caller->method)};
}

}  // namespace

std::optional<Moment> Narrator::hear(const PostedEvent& event, const SafepointProgress* safepoint) {
  if (safepoint != nullptr) {
    if (std::optional<Moment> moment = hear_safepoint(event, *safepoint)) {
      moment->is_routine = safepoint->is_housekeeping();
      return moment;
    }
  }
  if (std::optional<Moment> moment = heap_.hear(event)) return moment;
  if (std::optional<Moment> moment = hear_compiler(event)) return moment;
  if (std::optional<Moment> moment = hear_sweeper(event)) return moment;
  if (std::optional<Moment> moment = hear_classes(event)) return moment;
  if (const auto* action = event.as<event::MonitorAction>()) return hear_monitor(*action);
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
      is_for_room ? ": " + heap_.shortage() : "",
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

std::optional<Moment> Narrator::hear_compiler(const PostedEvent& event) {
  if (const auto* start = event.as<event::CompilationStart>()) compile_cause_ = start->cause;
  if (const auto* done = event.as<event::Compilation>()) {
    return Moment{"compile", explain_compilation(*done, compile_cause_), is_jdks(done->method),
                  done->compile_id};
  }
  if (const auto* left = event.as<event::Deoptimization>()) {
    return Moment{
        .kind = "deopt",
        .explanation = format(
            "A frame of nmethod {} has gone back to the interpreter, at the {} in {} "
            "(bytecode {}). The reason: {}.",
            left->compile_id, left->instruction, dotted(left->method), left->bci, left->reason),
        .is_routine = is_jdks(left->method),
        .compile_id = left->compile_id,
        .deoptimization = describe_deoptimization(*left)};
  }
  return std::nullopt;
}

}  // namespace cortado::stepper
