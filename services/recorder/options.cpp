#include "services/recorder/options.hpp"

#include <algorithm>
#include <utility>

#include "services/common/text.hpp"
#include "vm/base/flag_table.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/clock.hpp"

namespace cortado::jfr {
namespace {

[[noreturn]] void refuse(std::string_view name, std::string_view value, std::string_view wanted) {
  throw attach::CommandError{format("'{}' is no value for {}. Give {}.", value, name, wanted)};
}

int64_t parse_duration(std::string_view value) {
  constexpr int64_t minute = 60 * nanos_per_second;
  constexpr std::pair<std::string_view, int64_t> units[] = {
      {"ns", 1},     {"us", 1000},       {"ms", nanos_per_milli}, {"s", nanos_per_second},
      {"m", minute}, {"h", 60 * minute}, {"d", minute * 60 * 24},
  };
  if (value == "0") return 0;
  const size_t digits = std::min(value.find_first_not_of("0123456789"), value.size());
  const int64_t count = parse_number(value.substr(0, digits)).value_or(-1);
  for (const auto& [suffix, nanos] : units) {
    if (count >= 0 && count <= clock::forever / nanos && value.substr(digits) == suffix) {
      return count * nanos;
    }
  }
  refuse("duration", value, "a whole number and a unit: ms, s, m, h or d");
}

size_t parse_size(std::string_view name, std::string_view value, size_t least, size_t most) {
  const bool says_bytes = value.ends_with('B') || value.ends_with('b');
  const int64_t size =
      parse_scaled_number(value.substr(0, value.size() - (says_bytes ? 1 : 0))).value_or(-1);
  if (std::cmp_less(size, least) || std::cmp_greater(size, most)) {
    refuse(name, value, format("a size from {}k to {}m", least / kilobyte, most / megabyte));
  }
  return size;
}

Settings parse_settings(std::string_view value) {
  if (value == "default" || value == "default.jfc") return Settings::Default;
  if (value == "profile" || value == "profile.jfc") return Settings::Profile;
  refuse("settings", value, "default or profile");
}

struct OptionRow {
  attach::Option option;
  void (*set)(RecordingOptions& options, const std::string& value);
};

// clang-format off
constexpr OptionRow option_table[] = {
  {{"filename=FILE", "Where to write; %p is the process id, and the default is cortado-%p.jfr"},
   [](auto& options, const std::string& value) { options.filename = value; }},
  {{"settings=NAME", "default, or profile for more events and samples"},
   [](auto& options, const std::string& value) { options.settings = parse_settings(value); }},
  {{"duration=TIME", "Stop after this long, such as 30s or 5m"},
   [](auto& options, const std::string& value) { options.duration = parse_duration(value); }},
  {{"maxsize=SIZE", "Drop the oldest chunks to stay below this; 250m by default, and 0 keeps all"},
   [](auto& options, const std::string& value) {
     options.max_size = value == "0" ? 0 : parse_size("maxsize", value, 256 * kilobyte, 1024 * gigabyte);
   }},
  {{"maxchunksize=SIZE", "Write a chunk when it has this much; 1m by default"},
   [](auto& options, const std::string& value) {
     options.max_chunk_size = parse_size("maxchunksize", value, kilobyte, 64 * megabyte);
   }},
  {{"path-to-gc-roots=BOOL", "At the end, find what keeps each old object alive; it takes a pause"},
   [](auto& options, const std::string& value) { options.finds_paths = parse_switch("path-to-gc-roots", value); }},
  {{"name=NAME", "What jcmd calls the recording"},
   [](auto& options, const std::string& value) { options.name = value; }},
  {{"dumponexit=BOOL", "Accepted as on HotSpot; a recording is always written at exit"},
   [](auto& /*options*/, const std::string& value) { parse_switch("dumponexit", value); }},
  {{"disk=BOOL", "Accepted as on HotSpot; a recording is always on disk"},
   [](auto& /*options*/, const std::string& value) { parse_switch("disk", value); }},
};
// clang-format on

void set_from_pair(RecordingOptions& options, const std::string& pair) {
  const std::string name = pair.substr(0, pair.find('='));
  for (const OptionRow& row : option_table) {
    if (row.option.name() != name) continue;
    if (pair.size() > name.size() + 1) return row.set(options, pair.substr(name.size() + 1));
    throw attach::CommandError{format("'{}' needs a value: {}.", name, row.option.syntax)};
  }
  throw attach::CommandError{
      format("Unknown option '{}'. -XX:StartFlightRecording:help lists them.", name)};
}

}  // namespace

RecordingOptions RecordingOptions::from_flag(std::string_view text) {
  RecordingOptions options;
  for (const std::string& pair : split_text(text, ',')) set_from_pair(options, pair);
  return options;
}

RecordingOptions RecordingOptions::from_command(const attach::Arguments& arguments) {
  RecordingOptions options;
  for (const OptionRow& row : option_table) {
    if (const auto value = arguments.value_of(row.option.name())) row.set(options, *value);
  }
  return options;
}

std::vector<attach::Option> recording_options() {
  std::vector<attach::Option> options;
  for (const OptionRow& row : option_table) options.push_back(row.option);
  return options;
}

bool parse_switch(std::string_view name, std::string_view value) {
  if (value != "true" && value != "false") refuse(name, value, "true or false");
  return value == "true";
}

std::string recording_help() {
  std::string text = "## Options\n\n| Option | Meaning |\n|---|---|\n";
  for (const OptionRow& row : option_table) {
    text += format("| `{}` | {} |\n", row.option.syntax, row.option.help);
  }
  return text + "\n## Events\n\n" + event_reference();
}

}  // namespace cortado::jfr
