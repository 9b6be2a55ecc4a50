// cortado stands in for `java`. Start reading here, and go on in launch.hpp.

#include <cstdio>
#include <string>
#include <vector>

#include "services/launcher/command_line.hpp"
#include "services/launcher/flag_options.hpp"
#include "services/launcher/jdk_locator.hpp"
#include "services/launcher/launch.hpp"
#include "services/launcher/options.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

void answer(const CommandLine& line, std::string_view text) {
  write_text(line.action_stream == Stream::Out ? stdout : stderr, text);
}

// Returns only if the command needs no VM.
void run(const std::vector<std::string>& arguments) {
  CommandLine line = parse_command_line(arguments, LaunchEnvironment::of_this_process());
  for (const std::string& note : line.notes) print(stderr, "{}\n", note);
  if (line.action == Action::PrintHelp) return answer(line, usage_text());
  if (line.action == Action::PrintFlagHelp) return answer(line, flag_help_text());

  const Jdk jdk = find_jdk(JdkSearch::of_this_process());
  if (line.action == Action::PrintFullVersion) {
    return answer(line, format("cortado {} on JDK {}\n", CORTADO_VERSION, jdk.version));
  }
  line.boot.java_home = jdk.home;
  line.boot.release = jdk.release;
  line.publish_target();
  launch(line);
}

}  // namespace
}  // namespace cortado

int main(int argc, char** argv) {
  try {
    cortado::run({argv + 1, argv + argc});
  } catch (const cortado::StartupError& error) {
    cortado::exit_with_error(error.message);
  }
}
