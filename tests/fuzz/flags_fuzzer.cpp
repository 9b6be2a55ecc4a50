// The command line, from an argfile's text and from an environment variable.
//
// Instrument: services/launcher/options/*.cpp services/common/text.cpp
// Instrument: vm/base/flag_table.cpp
#include "services/launcher/options/arguments.hpp"
#include "services/launcher/options/command_line.hpp"
#include "tests/fuzz/fuzz_target.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

void parse(std::vector<std::string> arguments, const LaunchEnvironment& environment) {
  arguments.insert(arguments.begin(), "--disable-@files");
  try {
    parse_command_line(arguments, environment).publish_target();
  } catch (const StartupError&) {
    // A refusal is fine.
  }
}

}  // namespace

void fuzz(std::string_view input) {
  // The parser looks at the files that it is given. Without a slash they are in the empty folder
  // that the fuzzer runs in.
  if (input.find('/') != std::string_view::npos) return;
  parse(split_argument_file(input), {});
  parse({}, {.java_tool_options = std::string(input)});
}

}  // namespace cortado
