// Follows the run, and can describe it at any moment. It never decides to stop.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "services/stepper/history.hpp"
#include "services/stepper/narrator.hpp"
#include "services/stepper/pictures/leak_picture.hpp"
#include "services/stepper/pictures/memory_picture.hpp"
#include "services/stepper/pictures/thread_picture.hpp"

namespace cortado::stepper {

class Witness {
 public:
  // Since `main`. Unlike the scheduler's count, it goes on when the program marks a start.
  int64_t tick() const;
  void count_on_from_last_tick() { ticks_before_mark_ = last_tick_; }
  void count_allocations_afresh();

  std::optional<Moment> note(const PostedEvent& event);
  void note(const ScheduledThread& thread);
  // If the running thread has just arrived at the safepoint.
  std::optional<Moment> take_arrival();
  // An exception is seen again in each activation that it unwinds, and when `finally` rethrows it.
  bool is_news(const Object* exception, bool is_uncaught);

  bool is_in_safepoint() const { return safepoint_ && !safepoint_->ended_at; }
  bool is_collecting() const { return is_collecting_; }
  // The thread that an event's moment is about, or null.
  const ScheduledThread* subject_of(const Moment& moment) const;

  // These give JSON. Questions come between a stop and its `resume`.
  std::string describe_stop(const Moment& moment, const ScheduledThread* subject,
                            std::optional<int> breakpoint);
  static bool is_question(std::string_view verb) {
    return verb == "look" || verb == "object" || verb == "sites" || verb == "leaks" ||
           verb == "why";
  }
  std::string answer(std::string_view question, const std::string& argument);
  void resume(const Moment& moment);

 private:
  void follow_safepoint(const PostedEvent& event);
  void begin_safepoint(const event::SafepointBegin& begin);
  const SafepointProgress* safepoint() const { return safepoint_ ? &*safepoint_ : nullptr; }
  // Returns a sentence on what a collection has changed in the frames.
  std::string write_threads_and_heap(JsonWriter& json, const ScheduledThread* subject);

  bool has_stopped_ = false;
  int64_t ticks_before_mark_ = 0;
  int64_t last_tick_ = 0;
  std::optional<SafepointProgress> safepoint_;
  bool is_collecting_ = false;
  bool has_just_collected_ = false;

  const Object* last_exception_ = nullptr;
  std::set<int> doomed_threads_;

  Narrator narrator_;
  History history_;
  MemoryPicture memory_;
  LeakPicture leaks_;
  ObjectCatalog objects_;
  MethodCatalog methods_;
};

}  // namespace cortado::stepper
