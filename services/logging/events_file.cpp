#include "services/logging/events_file.hpp"

// The streams that nlohmann-json would bring in have constructors, which every start would run.
#define JSON_NO_IO
#include <cerrno>
#include <nlohmann/json.hpp>

#include "services/logging/log_file.hpp"
#include "vm/base/mutex.hpp"
#include "vm/base/native_memory.hpp"
#include "vm/base/os_thread.hpp"
#include "vm/base/scheduler.hpp"
#include "vm/base/utf8.hpp"

namespace cortado {
namespace {

using Json = nlohmann::ordered_json;

Json value_of(const PostedEvent& event, const FieldDescription& field) {
  switch (field.type) {
    case FieldType::Bool: return event.value<event::Bool>(field);
    case FieldType::Bytes: return event.value<event::Bytes>(field);
    case FieldType::Real: return event.value<event::Real>(field);
    case FieldType::Text: return to_standard_utf8(event.value<event::Text>(field));
    default: return event.value<event::Int>(field);
  }
}

class EventsFile final : public EventSink {
 public:
  explicit EventsFile(const std::string& name)
      : file_("file=" + name, {.file_count = 0}, "-XX:EventsFile") {
    for (const EventDescription& event : event_descriptions()) subscribe(event.id);
  }

  void receive(const PostedEvent& event) override {
    const MemoryTagScope tag(MemoryTag::Logging);
    const int posters_errno = errno;
    const MutexLock lock(mutex_);
    file_.write(event_as_json(event) + "\n");
    errno = posters_errno;
  }

 private:
  Mutex mutex_;
  LogFile file_;
};

}  // namespace

std::string event_as_json(const PostedEvent& event) {
  Json line = {{"type", event.description.name}};
  if (Scheduler::caller() != nullptr) line["tick"] = Scheduler::get().tick();
  line["time"] = clock::uptime();
  line["thread"] = to_standard_utf8(os_thread::current_name());
  Json& fields = line["fields"] = Json::object();
  for (const FieldDescription& field : event.description.fields) {
    fields[std::string(field.name)] = value_of(event, field);
  }
  return line.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void start_events_file(const std::string& name) {
  // Never destroyed: daemon threads post until the process ends.
  [[maybe_unused]] static EventsFile* file = name.empty() ? nullptr : new EventsFile(name);
}

}  // namespace cortado
