// What a stop says of threads: where one is, what it throws and what it waits for. narrator.hpp has
// the sentences for events.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "services/stepper/safepoint_progress.hpp"
#include "services/stepper/stacks.hpp"

namespace cortado::stepper {

std::string explain_arrival(const ScheduledThread& thread, const SafepointProgress& safepoint);
std::string explain_changed_words(const std::map<std::string, int>& count_by_thread,
                                  const SafepointProgress& safepoint);
std::string explain_throw(const ScheduledThread& thread, const Object* exception,
                          const ExceptionFate& fate);
// "main is about to run iload_1 at Race.count (Race.java:21)."
std::string explain_position(const ScheduledThread& thread, bool is_at_line);
// Why `previous` no longer has the turn.
std::string explain_switch(int previous);
std::string explain_deadlock();

}  // namespace cortado::stepper
