// What a stop says: what has just happened, and why. The code that decides whether to stop is
// elsewhere; this is only the teacher's voice.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "services/stepper/safepoint_progress.hpp"
#include "services/stepper/stacks.hpp"
#include "vm/base/events.hpp"

namespace cortado::stepper {

// Something at which the run could stop.
struct Moment {
  std::string_view kind;  // as in docs/stepper-protocol.md
  std::string explanation;
  bool is_routine = false;  // housekeeping, or about the JDK's own code
};

// A sentence often needs facts from the events that came before its own, so this hears them all.
class Narrator {
 public:
  // `safepoint` is the one in progress, if any.
  std::optional<Moment> hear(const PostedEvent& event, const SafepointProgress* safepoint);

 private:
  std::optional<Moment> hear_safepoint(const PostedEvent& event,
                                       const SafepointProgress& safepoint);
  std::optional<Moment> hear_collector(const PostedEvent& event);
  std::optional<Moment> hear_compiler(const PostedEvent& event);
  std::string explain_request(const SafepointProgress& safepoint);
  std::string explain_cleanup(std::string_view task);
  std::string explain_collection(const event::CollectionEnd& end) const;

  std::string shortage_;        // why the next safepoint is needed
  std::string cleanup_result_;  // of the task that is running
  std::string compile_cause_;
  event::YoungSurvivors survivors_{};
  bool has_promotion_failed_ = false;
};

std::string explain_arrival(const ScheduledThread& thread, const SafepointProgress& safepoint);
std::string explain_changed_words(const std::map<std::string, int>& count_by_thread,
                                  const SafepointProgress& safepoint);
std::string explain_throw(const ScheduledThread& thread, const Object* exception,
                          const ExceptionFate& fate);
// "main is about to run iload_1 at Race.count (Race.java:21)."
std::string explain_position(const ScheduledThread& thread);
// Why `previous` no longer has the turn.
std::string explain_switch(int previous);
std::string explain_deadlock();

}  // namespace cortado::stepper
