// -XX:EventsFile: every event as one line of JSON, for scripts and graders.
//
//   {"type":"ThreadEnd","tick":5120,"time":1000005120,"thread":"worker-1","fields":{...}}
//
// `time` is the uptime in nanoseconds. Only a seeded run has `tick`. `thread` is the one that
// posted the event, and `fields` are those of its row in vm/base/tables.
#pragma once

#include <string>

#include "services/logging/json_writer.hpp"
#include "vm/base/events.hpp"

namespace cortado {

// The member "fields".
void write_fields(JsonWriter& json, const PostedEvent& event);
// The line for an event that the calling thread is posting, without the newline.
std::string event_as_json(const PostedEvent& event);

// Does nothing for an empty name. Throws StartupError.
void start_events_file(const std::string& name);

}  // namespace cortado
