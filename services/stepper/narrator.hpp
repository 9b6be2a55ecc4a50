// Turns the VM's events into moments at which the run could stop, each with a sentence on what has
// just happened and why. Whether it does stop is decided elsewhere.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "services/stepper/heap_narrator.hpp"
#include "services/stepper/moment.hpp"
#include "services/stepper/safepoint_progress.hpp"
#include "vm/base/events.hpp"

namespace cortado::stepper {

// A sentence often needs facts from the events that came before its own, so this hears them all.
class Narrator {
 public:
  // `safepoint` is the one in progress, if any.
  std::optional<Moment> hear(const PostedEvent& event, const SafepointProgress* safepoint);

 private:
  std::optional<Moment> hear_safepoint(const PostedEvent& event,
                                       const SafepointProgress& safepoint);
  std::optional<Moment> hear_compiler(const PostedEvent& event);
  std::string explain_request(const SafepointProgress& safepoint);
  std::string explain_cleanup(std::string_view task);

  HeapNarrator heap_;
  std::string cleanup_result_;  // of the task that is running
  std::string compile_cause_;
};

}  // namespace cortado::stepper
