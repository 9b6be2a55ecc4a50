// An event as text, following the log line in its table row (vm/base/events.hpp).
#pragma once

#include <string>

#include "vm/base/events.hpp"

namespace cortado {

// The text has a newline between its lines, and none after the last.
void append_event_text(std::string& text, const PostedEvent& event);

}  // namespace cortado
