#include "services/logging/log_decorators.hpp"

#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <vector>

#include "services/common/text.hpp"
#include "services/logging/log_selection.hpp"
#include "services/logging/log_words.hpp"
#include "vm/base/format.hpp"
#include "vm/base/host.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

using Calendar = tm* (*)(const time_t*, tm*);

std::string calendar_text(int64_t wall_time, Calendar calendar, const char* pattern) {
  const time_t seconds = wall_time / nanos_per_second;
  tm fields{};
  std::array<char, 64> text{};
  return {text.data(), strftime(text.data(), text.size(), pattern, calendar(&seconds, &fields))};
}

std::string iso_8601_time(Calendar calendar) {
  const int64_t now = clock::wall_time();
  const std::string pattern = format("%FT%T.{:03}%z", now % nanos_per_second / nanos_per_milli);
  return calendar_text(now, calendar, pattern.c_str());
}

std::string uptime_in_seconds() {
  const int64_t millis = clock::uptime() / nanos_per_milli;
  return format("{}.{:03}s", millis / 1000, millis % 1000);
}

std::string host_name() {
  utsname machine{};
  uname(&machine);
  return machine.nodename;
}

std::string in_millis(int64_t nanos) { return format("{}ms", nanos / nanos_per_milli); }

using Event = const EventDescription&;
constexpr LogDecorator decorators[] = {
    {"time", "t", [](Event) { return iso_8601_time(localtime_r); }},
    {"utctime", "utc", [](Event) { return iso_8601_time(gmtime_r); }},
    {"uptime", "u", [](Event) { return uptime_in_seconds(); }},
    {"timemillis", "tm", [](Event) { return in_millis(clock::wall_time()); }},
    {"uptimemillis", "um", [](Event) { return in_millis(clock::uptime()); }},
    {"timenanos", "tn", [](Event) { return format("{}ns", clock::now()); }},
    {"uptimenanos", "un", [](Event) { return format("{}ns", clock::uptime()); }},
    {"hostname", "hn", [](Event) { return host_name(); }},
    {"pid", "p", [](Event) { return std::to_string(host_traits().hides_process ? 1 : getpid()); }},
    {"tid", "ti", [](Event) { return std::to_string(os_thread::current_id()); }},
    {"level", "l", [](Event event) { return std::string(name_of(event.level)); }},
    {"tags", "tg", [](Event event) { return std::string(event.tags); }},
};

size_t index_of_decorator(std::string_view word) {
  std::vector<std::string_view> names;
  for (const LogDecorator& decorator : decorators) {
    if (word == decorator.name || word == decorator.short_name) return &decorator - decorators;
    names.push_back(decorator.name);
  }
  reject_word("decorator", word, names);
}

}  // namespace

std::span<const LogDecorator, log_decorator_count> log_decorators() { return decorators; }

LinePrefix::LinePrefix(std::string_view list) {
  const std::string words = list.empty() ? "uptime,level,tags" : lower_case(list);
  if (words == "none") return;
  for (const std::string_view word : split_outside_quotes(words, ',')) {
    is_chosen_.set(index_of_decorator(word));
  }
}

std::string LinePrefix::next(const EventDescription& event) {
  std::string prefix;
  for (size_t i = 0; i < log_decorator_count; i++) {
    if (!is_chosen_[i]) continue;
    const std::string value = decorators[i].value(event);
    widths_[i] = std::max(widths_[i], value.size());
    prefix.append("[").append(value).append(widths_[i] - value.size(), ' ').append("]");
  }
  if (!prefix.empty()) prefix += ' ';
  return prefix;
}

std::string local_time_text(const char* pattern) {
  return calendar_text(clock::wall_time(), localtime_r, pattern);
}

}  // namespace cortado
