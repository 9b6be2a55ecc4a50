// The bracketed columns that start a log line:
//
//   [0.012s][info][gc,heap] ...
//   [0.013s][info][gc     ] ...
//
// They come in a fixed order, and each is padded to the widest value that it has had so far.
#pragma once

#include <array>
#include <bitset>
#include <span>
#include <string>
#include <string_view>

#include "vm/base/events.hpp"

namespace cortado {

struct LogDecorator {
  std::string_view name;
  std::string_view short_name;
  std::string (*value)(const EventDescription& event);
};

inline constexpr size_t log_decorator_count = 12;
std::span<const LogDecorator, log_decorator_count> log_decorators();

class LinePrefix {
 public:
  // `list` is "uptime,tags", "none", or empty for the usual three. Throws StartupError.
  explicit LinePrefix(std::string_view list = {});

  // For an event that the current thread posts now.
  std::string next(const EventDescription& event);

 private:
  std::bitset<log_decorator_count> is_chosen_;
  std::array<size_t, log_decorator_count> widths_{};
};

// The local date and time as strftime formats them.
std::string local_time_text(const char* pattern);

}  // namespace cortado
