#include "services/stepper/history.hpp"

#include <utility>

#include "services/logging/event_text.hpp"
#include "services/logging/events_file.hpp"
#include "services/stepper/stacks.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

std::string_view lane_state(const ScheduledThread& thread) {
  const JavaThread* java = thread.java;
  if (thread.state == RunState::Ended) return "ended";
  if (java != nullptr && java->attendance.is_stopped &&
      (java->poll_word & poll_bits::safepoint) != 0) {
    return "stopped";
  }
  if (java != nullptr && java->state == ThreadState::InNative) return "native";
  if (thread.state == RunState::Running) return "running";
  if (thread.state == RunState::Ready) return "ready";
  const bool wants_lock = java != nullptr && java->status.current == ThreadStatus::BlockedOnMonitor;
  return wants_lock ? "blocked" : "waiting";
}

}  // namespace

template <typename Entry>
void History::Latest<Entry>::add(Entry entry) {
  entries.push_back(std::move(entry));
  if (entries.size() <= limit) return;
  entries.pop_front();
  omitted++;
}

void History::note(int64_t tick, const PostedEvent& event) {
  std::string text;
  append_event_text(text, event);
  JsonWriter json;
  json.object("", [&] {
    json.field("tick", tick);
    json.field("thread", Scheduler::get().running().id);
    json.field("name", event.description.name);
    json.field("text", text);
    write_fields(json, event);
  });
  events_.add(json.text());
}

void History::note(int64_t tick, const ScheduledThread& thread) {
  const std::string_view state = lane_state(thread);
  if (std::exchange(states_[thread.id], state) == state) return;
  if (thread.state == RunState::Ended) states_.erase(thread.id);
  // After main, its OS thread waits for the end under another name. The lane is still main's.
  const std::string name = thread_name(thread);
  names_[thread.id] = name == "DestroyJavaVM" ? "main" : name;
  changes_.add({tick, thread.id, state});
}

void History::note(const SafepointProgress& safepoint) {
  std::deque<SafepointProgress>& entries = safepoints_.entries;
  if (!entries.empty() && entries.back().id == safepoint.id) entries.pop_back();
  safepoints_.add(safepoint);
}

void History::write_and_clear(JsonWriter& json) {
  json.array("events", [&] {
    for (const std::string& event : events_.entries) json.raw("", event);
  });
  json.field("events_omitted", events_.omitted);
  json.object("timeline", [&] { write_timeline(json); });
  events_ = {events_.limit};
  changes_ = {changes_.limit};
  safepoints_ = {safepoints_.limit};
  names_.clear();
}

void History::write_timeline(JsonWriter& json) const {
  std::map<int, std::string_view> names;
  json.array("changes", [&] {
    for (const Change& change : changes_.entries) {
      names[change.thread] = names_.at(change.thread);
      json.object("", [&] {
        json.field("tick", change.tick);
        json.field("thread", change.thread);
        json.field("state", change.state);
      });
    }
  });
  json.field("changes_omitted", changes_.omitted);
  json.object("names", [&] {
    for (const auto& entry : names) json.field(format("{}", entry.first), entry.second);
  });
  json.array("safepoints", [&] {
    for (const SafepointProgress& safepoint : safepoints_.entries) {
      json.object("", [&] { safepoint.write(json); });
    }
  });
}

}  // namespace cortado::stepper
