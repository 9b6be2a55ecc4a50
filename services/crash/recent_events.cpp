#include "services/crash/recent_events.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "services/logging/event_text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

constexpr size_t struct_sizes[] = {
#define EVENT(name, ...) sizeof(event::name),
#include "vm/base/tables/events.def"
#undef EVENT
};

// These explain no crash, and a run that logs nothing should not have to compute them.
constexpr EventId only_for_logs[] = {EventId::HeapLimits, EventId::HeapAtExit,
                                     EventId::CollectionCpuTime, EventId::MetaspaceChange};

}  // namespace

RecentEvents::RecentEvents(Topic topic) {
  static_assert(std::ranges::max(struct_sizes) < sizeof(Slot::data));
  for (const EventDescription& event : event_descriptions()) {
    const Topic its_topic = event.tags == "codecache,sweep" ? Topic::Sweeper : Topic::General;
    if (std::ranges::count(only_for_logs, event.id) > 0) continue;
    if (event.level >= LogLevel::Info && its_topic == topic) subscribe(event.id);
  }
}

void RecentEvents::receive(const PostedEvent& event) {
  Slot& slot = slots_[posted_.fetch_add(1, std::memory_order_relaxed) % capacity];
  if (slot.is_busy.exchange(true, std::memory_order_acquire)) return;
  slot.fill(event);
  slot.is_busy.store(false, std::memory_order_release);
}

void RecentEvents::Slot::fill(const PostedEvent& event) {
  description = &event.description;
  uptime = clock::uptime();
  size_t used = struct_sizes[static_cast<size_t>(description->id)];
  std::memcpy(data.data(), event.data, used);
  for (const FieldDescription& field : description->fields) {
    if (field.type != FieldType::Text) continue;
    char* room = data.data() + used;
    const event::Text copy(room, event.value<event::Text>(field).copy(room, data.size() - used));
    std::memcpy(&data[field.offset], &copy, sizeof copy);
    used += copy.size();
  }
}

void RecentEvents::for_each_line(FunctionRef<void(std::string_view)> action) {
  const size_t end = posted_;
  for (size_t number = end - std::min(end, capacity); number < end; number++) {
    Slot& slot = slots_[number % capacity];
    if (slot.is_busy.exchange(true)) continue;
    if (slot.description != nullptr) {
      const double seconds = static_cast<double>(slot.uptime) / nanos_per_second;
      std::string line = format("[{:.3f}s][{}] ", seconds, slot.description->tags);
      append_event_text(line, {*slot.description, slot.data.data()});
      action(line);
    }
    slot.is_busy = false;
  }
}

}  // namespace cortado
