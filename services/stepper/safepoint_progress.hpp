// How far the safepoint in progress has got, and what each thread has to do with it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "services/logging/json_writer.hpp"

namespace cortado {
struct ScheduledThread;
}

namespace cortado::stepper {

// The thread that carries out the user's `request`.
inline constexpr std::string_view helper_name = "your request";

struct SafepointProgress {
  int64_t id = 0;
  std::string operation;
  std::string requester;
  std::optional<int> requester_id;
  std::string_view phase = "wait";
  int64_t requested_at = 0;
  std::optional<int64_t> reached_at;
  std::optional<int64_t> ended_at;
  std::optional<int> last;  // to arrive
  std::string last_name;

  std::set<int> awaited;                // the threads that have yet to arrive, by id
  std::map<int, std::string> arrivals;  // how each of the others did

  // At the event SafepointBegin. No thread runs between that and the arming.
  void find_awaited();
  // An awaited thread that has become safe since the last call, or null.
  const ScheduledThread* take_arrival(int64_t tick);

  // "a young collection"
  std::string purpose() const;
  // The VM needed it for its own upkeep, not for anything that the program did.
  bool is_housekeeping() const;
  void write(JsonWriter& json) const;
};

// Why the safepoint waits for the thread or does not. Without one, why it would.
std::string explain_attendance(const ScheduledThread& thread, const SafepointProgress* safepoint);

}  // namespace cortado::stepper
