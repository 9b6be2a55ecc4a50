// The VM's events as a recording shows them, under the JDK's names.
//
// A row of the event table (vm/base/events.hpp) may end in any number of these:
//
//   RECORD(JdkName, default, profile, "help",
//          [ONLY_IF(condition)] WHEN [THREAD] [STACK] VALUE(Type, jdkName, value)...)
//
//   default, profile   the milliseconds that it must last to be kept, or `never`
//   WHEN               INSTANT, LASTED(duration) up to now, or SPAN(start, duration)
//   THREAD, STACK      those of the thread that posts it
//   VALUE              a Type from value_types.hpp, and an expression in the event `e`
//
// The one clause gives the metadata, the code that writes the event, and its row in the docs. The
// types that stand for no event of the VM's are in facts.def.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "services/recorder/value_types.hpp"
#include "vm/base/events.hpp"

namespace cortado::jfr {

class Batch;
struct Recording;

enum class Settings : uint8_t { Default, Profile };
// When a row of facts.def is written.
enum class Occasion : uint8_t { Once, EverySecond, AtExit, Never };

struct EventType {
  static constexpr int never = -1;

  std::string_view name;          // without "jdk."
  std::optional<EventId> source;  // nothing for a fact
  int default_threshold;
  int profile_threshold;
  std::string_view help;
  std::vector<FieldType> fields;

  int threshold(Settings settings) const {
    return settings == Settings::Profile ? profile_threshold : default_threshold;
  }
};

// One for each RECORD clause and each fact. Two events may be recorded as the same type.
std::span<const EventType> event_types();
uint64_t id_of(const EventType& type);
// Each type once.
std::vector<const EventType*> distinct_event_types();

// On the thread that posted the event.
void write_event(const PostedEvent& event, Settings settings, Batch& batch);
// The caller is in the VM.
void write_facts(Occasion occasion, const Recording& recording, Batch& batch);

// A Markdown table of the types.
std::string event_reference();

}  // namespace cortado::jfr
