// The VM's events as a recording shows them, under the JDK's names.
//
// A row of the event table (vm/base/events.hpp) may end in any number of these:
//
//   RECORD(JdkName, default, profile, "help", WHEN [THREAD] [STACK] VALUE(Type, jdkName, value)
//   ...)
//
//   default, profile   the milliseconds that it must last to be kept under those settings, or
//   `never` WHEN               INSTANT, LASTED(duration) up to now, or SPAN(start, duration)
//   THREAD, STACK      those of the thread that posts it
//   VALUE              a Type from value_types.hpp, and an expression in the event `e`
//
// The one clause gives the metadata, the code that writes the event, and its row in the docs.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "services/recorder/value_types.hpp"
#include "vm/base/events.hpp"

namespace cortado::jfr {

class Batch;

enum class Settings : uint8_t { Default, Profile };

struct EventType {
  static constexpr int never = -1;

  std::string_view name;  // without "jdk."
  EventId source;
  int default_threshold;
  int profile_threshold;
  std::string_view help;
  std::vector<FieldType> fields;

  int threshold(Settings settings) const {
    return settings == Settings::Profile ? profile_threshold : default_threshold;
  }
};

// One for each RECORD clause. Two events may be recorded as the same type.
std::span<const EventType> event_types();
uint64_t id_of(const EventType& type);
// Each type once.
std::vector<const EventType*> distinct_event_types();

// On the thread that posted the event.
void write_event(const PostedEvent& event, Settings settings, Batch& batch);

// A Markdown table of the types.
std::string event_reference();

}  // namespace cortado::jfr
