#include "services/logging/events_file.hpp"

#include "services/logging/log_file.hpp"
#include "vm/base/memory/native_memory.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/sync/mutex.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado {
namespace {

void write_field(JsonWriter& json, const PostedEvent& event, const FieldDescription& field) {
  switch (field.type) {
    case FieldType::Bool: return json.field(field.name, event.value<event::Bool>(field));
    case FieldType::Int:
    case FieldType::Nanos: return json.field(field.name, event.value<event::Int>(field));
    case FieldType::Bytes: return json.field(field.name, event.value<event::Bytes>(field));
    case FieldType::Real: return json.field(field.name, event.value<event::Real>(field));
    case FieldType::Text: return json.field(field.name, event.value<event::Text>(field));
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

void write_fields(JsonWriter& json, const PostedEvent& event) {
  json.object("fields", [&] {
    for (const FieldDescription& field : event.description.fields) write_field(json, event, field);
  });
}

std::string event_as_json(const PostedEvent& event) {
  JsonWriter json;
  json.object("", [&] {
    json.field("type", event.description.name);
    if (Scheduler::caller() != nullptr) json.field("tick", Scheduler::get().tick());
    json.field("time", clock::uptime());
    json.field("thread", os_thread::current_name());
    write_fields(json, event);
  });
  return json.text();
}

void start_events_file(const std::string& name) {
  // Never destroyed: daemon threads post until the process ends.
  [[maybe_unused]] static EventsFile* file = name.empty() ? nullptr : new EventsFile(name);
}

}  // namespace cortado
