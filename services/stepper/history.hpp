// What has happened since the last stop: events, and each thread's changes of state.
//
// A `continue` may pass millions of them, so only the latest are kept.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>

#include "services/logging/json_writer.hpp"
#include "services/stepper/safepoint_progress.hpp"
#include "vm/base/events.hpp"

namespace cortado::stepper {

class History {
 public:
  void note(int64_t tick, const PostedEvent& event);
  void note(int64_t tick, const ScheduledThread& thread);
  void note(const SafepointProgress& safepoint);

  // Members of a stop. It then starts afresh.
  void write_and_clear(JsonWriter& json);

 private:
  template <typename Entry>
  struct Latest {
    size_t limit;
    std::deque<Entry> entries;
    int64_t omitted = 0;

    void add(Entry entry);
  };
  struct Change {
    int64_t tick;
    int thread;
    std::string_view state;
  };

  void write_timeline(JsonWriter& json) const;

  Latest<std::string> events_{200};  // as JSON
  Latest<Change> changes_{2000};
  Latest<SafepointProgress> safepoints_{200};
  std::map<int, std::string> names_;
  std::map<int, std::string_view> states_;  // of the living threads
};

}  // namespace cortado::stepper
