#include "services/recorder/event_types.hpp"

#include <algorithm>

#include "vm/base/format.hpp"

namespace cortado::jfr {
namespace {

int threshold_of(Occasion occasion) { return occasion == Occasion::Never ? EventType::never : 0; }

std::vector<EventType> read_table() {
  constexpr int never = EventType::never;
  std::vector<EventType> types;
  EventId source{};
#define EVENT(name, tags, level, help, line, clauses) \
  source = EventId::name;                             \
  clauses
#define FIELD(type, name)
#define RAW(type, name)
#define RECORD(name, usual, profile, help, values) \
  types.push_back({#name, source, usual, profile, help, {values}});
#define VALUE(type, name, value) {#name, value_types::type},
#define ONLY_IF(condition)
#define INSTANT VALUE(Time, startTime, )
#define LASTED(time) INSTANT VALUE(Duration, duration, )
#define SPAN(start, time) LASTED(time)
#define THREAD VALUE(Thread, eventThread, )
#define STACK VALUE(Stack, stackTrace, )
#include "vm/base/tables/events.def"  // NOLINT(clang-analyzer-deadcode.DeadStores)
#define FACT(name, occasion, help, items, values)    \
  types.push_back({#name,                            \
                   std::nullopt,                     \
                   threshold_of(Occasion::occasion), \
                   threshold_of(Occasion::occasion), \
                   help,                             \
                   {values}});
#include "services/recorder/facts.def"
  return types;
}

std::string threshold_text(int millis) {
  if (millis == EventType::never) return "off";
  return millis == 0 ? "all" : format("from {} ms", millis);
}

std::string field_names(const EventType& type) {
  std::string names;
  for (const FieldType& field : std::span(type.fields).subspan(1)) {
    names += format("{}{}", names.empty() ? "" : ", ", field.name);
  }
  return names;
}

}  // namespace

std::span<const EventType> event_types() {
  static const auto& types = *new std::vector(read_table());
  return types;
}

uint64_t id_of(const EventType& type) {
  const std::span<const EventType> types = event_types();
  const auto first = std::ranges::find(types, type.name, &EventType::name);
  return static_cast<uint64_t>(TypeId::FirstEvent) + (first - types.begin());
}

std::vector<const EventType*> distinct_event_types() {
  std::vector<const EventType*> types;
  for (const EventType& type : event_types()) {
    if (std::ranges::count(types, type.name, &EventType::name) == 0) types.push_back(&type);
  }
  return types;
}

std::string event_reference() {
  std::string text =
      "| Event | What it is | `default` | `profile` | Fields after `startTime` |\n"
      "|---|---|---|---|---|\n";
  for (const EventType* type : distinct_event_types()) {
    if (type->help.empty()) continue;  // it is only declared
    text += format("| `jdk.{}` | {} | {} | {} | {} |\n", type->name, type->help,
                   threshold_text(type->default_threshold), threshold_text(type->profile_threshold),
                   field_names(*type));
  }
  return text;
}

}  // namespace cortado::jfr
