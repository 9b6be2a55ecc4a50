// The narrator's sentences about allocation and collection.
//
// What a phase does is known only for cortado's own collectors. Of any other, such as a student's,
// it says just what the events prove: the phase's name, and the bytes freed.
#pragma once

#include <optional>
#include <string>

#include "services/stepper/moment.hpp"
#include "vm/base/events.hpp"

namespace cortado::stepper {

class HeapNarrator {
 public:
  std::optional<Moment> hear(const PostedEvent& event);
  // Why the next safepoint for an allocation is needed: "32 bytes did not fit, eden is full".
  const std::string& shortage() const { return shortage_; }

 private:
  std::optional<Moment> hear_cycle(const PostedEvent& event);
  std::string explain_pause(const event::CollectionEnd& end) const;
  std::string explain_young_result(const std::string& freed) const;
  std::string explain_holes() const;

  std::string shortage_;

  // What the collection that is under way has reported.
  std::optional<event::YoungSurvivors> survivors_;
  std::optional<event::SweepResult> sweep_;
  bool has_promotion_failed_ = false;
  bool is_cut_short_ = false;
};

}  // namespace cortado::stepper
