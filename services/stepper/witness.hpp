// Follows the run, and can describe it at any moment. It never decides to stop.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "services/stepper/following/watchpoints.hpp"
#include "services/stepper/history.hpp"
#include "services/stepper/narrator.hpp"
#include "services/stepper/pictures/barrier_picture.hpp"
#include "services/stepper/pictures/compilation_log.hpp"
#include "services/stepper/pictures/leak_picture.hpp"
#include "services/stepper/pictures/memory_picture.hpp"
#include "services/stepper/pictures/thread_picture.hpp"
#include "services/stepper/pictures/tracing_picture.hpp"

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

  // Looks for stores that the running thread has made since its last step, if any are followed.
  void look_for_stores();
  // The running thread is about to make a step.
  void note_step(const Frame& top);
  // Says whether those two have to be called at every step from now on.
  bool decide_to_follow_steps();

  // Around the collector's own work.
  void before_collection(CollectionKind kind);
  void after_collection();

  TracingPicture& tracing() { return tracing_; }
  Watchpoints& watchpoints() { return watchpoints_; }
  CompilationLog& compilations() { return compilations_; }

  bool is_in_safepoint() const { return safepoint_ && !safepoint_->ended_at; }
  bool is_collecting() const { return is_collecting_; }
  // The thread that an event's moment is about, or null.
  const ScheduledThread* subject_of(const Moment& moment) const;

  // These give JSON. Questions come between a stop and its `resume`.
  std::string describe_stop(const Moment& moment, const ScheduledThread* subject,
                            FunctionRef<void(JsonWriter&)> write_cause);
  // Nothing if `verb` is no question.
  std::optional<std::string> answer(std::string_view verb, const std::string& argument);
  void resume(const Moment& moment);

 private:
  void follow_safepoint(const PostedEvent& event);
  void follow_memory(const PostedEvent& event);
  void begin_safepoint(const event::SafepointBegin& begin);
  const SafepointProgress* safepoint() const { return safepoint_ ? &*safepoint_ : nullptr; }
  // Returns a sentence on what a collection has changed in the frames.
  std::string write_threads_and_heap(JsonWriter& json, const ScheduledThread* subject);

  // The questions.
  void look(JsonWriter& json, const std::string& most_frames);
  void show_object(JsonWriter& json, const std::string& address_and_first);
  void show_objects(JsonWriter& json, const std::string& most);
  void show_cards(JsonWriter& json, const std::string& all_or_nothing);
  void show_locks(JsonWriter& json, const std::string& nothing);
  void show_sites(JsonWriter& json, const std::string& nothing);
  void show_leaks(JsonWriter& json, const std::string& nothing);
  void show_why(JsonWriter& json, const std::string& address);
  void show_profile(JsonWriter& json, const std::string& subject);
  void show_listing(JsonWriter& json, const std::string& subject);
  void identify(JsonWriter& json, const std::string& address_or_static);
  void count_steps(JsonWriter& json, const std::string& nothing);
  void reserve_numbers(JsonWriter& json, const std::string& pairs);
  void keep_graphs(JsonWriter& json, const std::string& compile_id);
  void follow_births(JsonWriter& json, const std::string& nothing);
  void follow_cards(JsonWriter& json, const std::string& from_and_until);
  void ignore_cards(JsonWriter& json, const std::string& nothing);
  // Null, after writing an error, if no answer has given that address.
  const Object* object_at_address(JsonWriter& json, const std::string& address) const;

  bool has_stopped_ = false;
  int64_t ticks_before_mark_ = 0;
  int64_t last_tick_ = 0;
  std::optional<SafepointProgress> safepoint_;
  bool is_collecting_ = false;
  bool has_just_collected_ = false;

  bool follows_steps_ = false;
  int64_t steps_seen_ = 0;

  struct Throw {
    int64_t ticks_used;  // by its thread
    const Klass* klass;

    bool operator==(const Throw&) const = default;
  };
  std::map<int, Throw> last_throws_;  // by thread
  std::set<int> doomed_threads_;

  Narrator narrator_;
  History history_;
  MemoryPicture memory_;
  LeakPicture leaks_;
  ObjectCatalog objects_;
  MethodCatalog methods_;
  TracingPicture tracing_;
  CompilationLog compilations_;
  Births births_;
  ObjectNumbers numbers_;
  Footsteps footsteps_;
  CardPicture cards_{footsteps_};
  Watchpoints watchpoints_{births_, footsteps_};
};

}  // namespace cortado::stepper
