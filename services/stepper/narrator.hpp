// Turns the VM's events into moments at which the run could stop, each with a sentence on what has
// just happened and why. Whether it does stop is decided elsewhere.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "services/stepper/safepoint_progress.hpp"
#include "vm/base/events.hpp"

namespace cortado::stepper {

// Something at which the run could stop.
struct Moment {
  std::string_view kind;  // as in docs/reference/stepper-protocol.md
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

}  // namespace cortado::stepper
