// Which events an -Xlog option asks for. An event has a set of tags, and a level:
//
//   gc            those tagged exactly gc, at info and above
//   gc+heap=debug those tagged exactly gc and heap, at debug and above
//   gc*           those with gc among their tags
//   all=off       none
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vm/base/events.hpp"

namespace cortado {

struct LogSelection {
  std::vector<std::string> tags;
  bool allows_more_tags = false;
  LogLevel level = LogLevel::Info;

  // Throws StartupError.
  static LogSelection parse(std::string_view text);

  // By its tags alone.
  bool covers(const EventDescription& event) const;
};

// Every tag of every event, sorted.
std::vector<std::string_view> log_tags();

// Indexed by LogLevel.
inline constexpr std::string_view log_level_names[] = {"trace",   "debug", "info",
                                                       "warning", "error", "off"};

inline std::string_view name_of(LogLevel level) {
  return log_level_names[static_cast<size_t>(level)];
}

}  // namespace cortado
