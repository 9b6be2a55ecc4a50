// The stream of typed events: how a subsystem says what it did without knowing who listens.
//
//   gc, safepoints, class loading ...  --CORTADO_POST-->  EventSinks: -Xlog, crash report ...
//
// Each event is declared once, in tables/*_events.def:
//
//   EVENT(Name, "log,tags", Level, "help", "log line with {field}s", FIELD(Type, name) ...)
//
// which gives the struct `event::Name` and its EventDescription. An event that reports a decision
// carries the inputs of the decision. An event that nobody wants costs one predictable branch:
// its fields are not even computed.
//
// In the log line, {field} prints the value as it is. Bytes also take {field:K} and {field:M},
// Nanos {field:ms} and {field:s}, which scale and print no unit. Text has {field:article}, for "an
// Account". Anything else after the colon, or after a second colon, is a fmt specification. A
// newline starts another log line.
//
// Two more things may follow the FIELDs. RAW(type, name) is a member that is not described, such as
// a pointer for the sinks that need more than text. RECORD(...) says how the event appears in a
// flight recording: see services/recorder/event_types.hpp.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// Posts an event: CORTADO_POST(ClassLoad, .name = name, .source = source).
#define CORTADO_POST(Event, ...)                                       \
  do {                                                                 \
    if (::cortado::is_enabled(::cortado::EventId::Event)) [[unlikely]] \
      ::cortado::post(::cortado::event::Event{__VA_ARGS__});           \
  } while (false)

namespace cortado {

class JavaThread;
struct CollectorReport;
struct Klass;
struct Method;
struct Object;
enum class CollectionKind : uint8_t;
enum class GcCause : uint8_t;
namespace leaks {
struct Finding;
}

enum class EventId : uint16_t {
#define EVENT(name, ...) name,
#include "vm/base/tables/events.def"
#undef EVENT
  Count
};
inline constexpr size_t event_count = static_cast<size_t>(EventId::Count);

enum class LogLevel : uint8_t { Trace, Debug, Info, Warning, Error, Off };
enum class FieldType : uint8_t { Bool, Int, Bytes, Nanos, Real, Text };

namespace event {

using Bool = bool;
using Int = int64_t;
using Bytes = uint64_t;
using Nanos = int64_t;
using Real = double;
using Text = std::string_view;  // valid only while the event is being delivered

#define FIELD(type, name) type name;
#define RAW(type, name) type name;
#define RECORD(...)
#define EVENT(name, tags, level, help, line, fields)   \
  struct name {                                        \
    static constexpr EventId event_id = EventId::name; \
    fields                                             \
  };
#include "vm/base/tables/events.def"
#undef EVENT
#undef RECORD
#undef RAW
#undef FIELD

}  // namespace event

struct FieldDescription {
  std::string_view name;
  FieldType type;
  size_t offset;
};

struct EventDescription {
  EventId id;
  std::string_view name;
  std::string_view tags;
  LogLevel level;
  std::string_view help;
  std::string_view line;
  std::span<const FieldDescription> fields;
};

std::span<const EventDescription> event_descriptions();

// An event as a sink sees it.
struct PostedEvent {
  const EventDescription& description;
  const void* data;

  template <typename T>
  const T& value(const FieldDescription& field) const {
    return *reinterpret_cast<const T*>(static_cast<const std::byte*>(data) + field.offset);
  }

  // Null if this is another kind of event.
  template <typename Event>
  const Event* as() const {
    return description.id == Event::event_id ? static_cast<const Event*>(data) : nullptr;
  }
};

// `receive` runs on the posting thread, in whatever state that is in, perhaps at a safepoint or
// under a Mutex, and on several threads at once. It must not touch the Java heap or post events.
class EventSink {
 public:
  virtual void receive(const PostedEvent& event) = 0;

  void subscribe(EventId id);
  // Events that are on their way may still arrive.
  void unsubscribe(EventId id);

 protected:
  EventSink() = default;
  // Unsubscribes. No thread may be posting.
  ~EventSink();
};

namespace detail {
// For each event, one bit per sink that wants it.
extern std::atomic<uint16_t> event_subscribers[event_count];
void deliver(EventId id, const void* data);
}  // namespace detail

inline bool is_enabled(EventId id) {
  return detail::event_subscribers[static_cast<size_t>(id)].load(std::memory_order_relaxed) != 0;
}

template <typename Event>
void post(const Event& event) {
  detail::deliver(Event::event_id, &event);
}

}  // namespace cortado
