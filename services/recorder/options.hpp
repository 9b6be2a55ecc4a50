// What a recording is asked for, on the command line or by JFR.start.
#pragma once

#include <string>
#include <vector>

#include "services/common/command_arguments.hpp"
#include "services/recorder/event_types.hpp"
#include "vm/base/units.hpp"

namespace cortado::jfr {

struct RecordingOptions {
  std::string name;  // its number, unless set
  std::string filename = "cortado-%p.jfr";
  Settings settings = Settings::Default;
  int64_t duration = 0;  // 0: until it is stopped
  size_t max_size = 250 * megabyte;
  size_t max_chunk_size = megabyte;
  bool finds_paths = false;

  // These throw attach::CommandError.
  static RecordingOptions from_flag(std::string_view text);
  static RecordingOptions from_command(const attach::Arguments& arguments);
};

struct Recording {
  static constexpr int64_t flush_period = nanos_per_second;

  RecordingOptions options;
  int number;
  std::string path;
  int64_t start;
  int64_t deadline;
};

std::vector<attach::Option> recording_options();

// Throws attach::CommandError.
bool parse_switch(std::string_view name, std::string_view value);

// What -XX:StartFlightRecording:help prints.
std::string recording_help();

}  // namespace cortado::jfr
