#include "vm/base/events.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "vm/base/check.hpp"
#include "vm/base/sync/mutex.hpp"

namespace cortado {
namespace {

template <typename Event>
struct FieldsOf;

#define FIELD(type, name) {#name, FieldType::type, offsetof(Event, name)},
#define RAW(type, name)
#define RECORD(...)
#define EVENT(name, tags, level, help, line, fields)     \
  template <>                                            \
  struct FieldsOf<event::name> {                         \
    using Event = event::name;                           \
    static constexpr FieldDescription list[] = {fields}; \
  };
#include "vm/base/tables/events.def"
#undef EVENT
#undef RECORD
#undef RAW
#undef FIELD

constexpr EventDescription descriptions[] = {
#define EVENT(name, tags, level, help, line, fields) \
  {EventId::name, #name, tags, LogLevel::level, help, line, FieldsOf<event::name>::list},
#include "vm/base/tables/events.def"
#undef EVENT
};

Mutex sinks_mutex;
std::array<EventSink*, 16> sinks;  // indexed by the bit in event_subscribers

size_t index_of(const EventSink* sink) { return std::ranges::find(sinks, sink) - sinks.begin(); }

}  // namespace

std::span<const EventDescription> event_descriptions() { return descriptions; }

void EventSink::subscribe(EventId id) {
  const MutexLock lock(sinks_mutex);
  size_t index = index_of(this);
  if (index == sinks.size()) {
    index = index_of(nullptr);
    check(index < sinks.size(), "too many event sinks");
    sinks[index] = this;
  }
  detail::event_subscribers[static_cast<size_t>(id)] |= 1U << index;
}

void EventSink::unsubscribe(EventId id) {
  const MutexLock lock(sinks_mutex);
  detail::event_subscribers[static_cast<size_t>(id)] &= ~(1U << index_of(this));
}

EventSink::~EventSink() {
  const MutexLock lock(sinks_mutex);
  const size_t index = index_of(this);
  if (index == sinks.size()) return;
  for (auto& subscribers : detail::event_subscribers) subscribers &= ~(1U << index);
  sinks[index] = nullptr;
}

std::atomic<uint16_t> detail::event_subscribers[event_count];

void detail::deliver(EventId id, const void* data) {
  const auto index = static_cast<size_t>(id);
  const PostedEvent event{descriptions[index], data};
  for (unsigned rest = event_subscribers[index]; rest != 0; rest &= rest - 1) {
    sinks[std::countr_zero(rest)]->receive(event);
  }
}

}  // namespace cortado
