// cortado stands in for `java`. Start reading here, and go on in launch.hpp.

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "services/common/java/jdk_locator.hpp"
#include "services/crash/crash_report.hpp"
#include "services/launcher/jdk_folder.hpp"
#include "services/launcher/launch.hpp"
#include "services/launcher/options/command_line.hpp"
#include "services/launcher/options/flag_options.hpp"
#include "services/launcher/options/options.hpp"
#include "services/launcher/program_files.hpp"
#include "services/launcher/source_launch.hpp"
#include "services/launcher/user_cache_file.hpp"
#include "services/logging/log_configuration.hpp"
#include "services/nmt/native_memory_tracking.hpp"
#include "services/recorder/options.hpp"
#include "services/stepper/stepper.hpp"
#include "vm/base/events.hpp"
#include "vm/base/format.hpp"
#include "vm/base/memory/memory_observer.hpp"
#include "vm/base/memory/memory_reserve.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/os/standard_streams.hpp"

namespace cortado {
namespace {

// Runs before every static constructor, so that their allocations are recorded too.
[[gnu::constructor(101)]] void start_recording_allocations() { nmt::bootstrap(); }

int answer(const CommandLine& line, std::string_view text) {
  write_text(line.action_stream == Stream::Out ? stdout : stderr, text);
  return EXIT_SUCCESS;
}

// This work depends on what the cache holds, which must not show in a seeded run's NMT events.
std::optional<ProgramFolder> compile(CommandLine& line, const Jdk& jdk) {
  MemoryObserver* const tracker = memory_observer;
  if (line.flags.Seed >= 0) memory_observer = nullptr;
  std::optional<ProgramFolder> compiled = compile_source_file(line, jdk);
  memory_observer = tracker;
  return compiled;
}

// Which classes are left to load after boot depends on the image, and that must not show in a log.
// Call it before the crash report subscribes to every event.
bool may_use_boot_image(const Flags& flags) {
  return flags.UseSharedSpaces && flags.EventsFile.empty() && !is_enabled(EventId::ClassLoad) &&
         !is_enabled(EventId::ClassInitialize);
}

// The memory that classes take depends on the list. That must not show in NMT's report, nor decide
// whether a limit is reached.
bool may_read_ahead(const Flags& flags) {
  const bool is_tracked = flags.NativeMemoryTracking != "off" || flags.PrintNMTStatistics;
  const bool is_limited = flags.MaxMetaspaceSize != 0 || machine::free_address_space() != SIZE_MAX;
  return flags.UseSharedSpaces && flags.Seed < 0 && !is_tracked && !is_limited &&
         machine::processor_count() > 1;
}

// Returns only if the program does not compile.
int run_on(const Jdk& jdk, CommandLine& line) {
  stepper::connect();
  std::optional<ProgramFolder> compiled;
  if (line.mode == LaunchMode::SourceFile) {
    compiled = compile(line, jdk);
    if (!compiled) return EXIT_FAILURE;
  }
  if (line.mode == LaunchMode::ClassFile) locate_class_file(line);
  if (line.mode == LaunchMode::Jar) check_jar_file(line.target);

  line.boot.java_home = jdk.home;
  line.boot.release = jdk.release;
  const auto image =
      may_use_boot_image(line.flags) ? UserCacheFile::open("boot", jdk.home) : nullptr;
  const auto list = may_read_ahead(line.flags)
                        ? UserCacheFile::open("read-ahead", jdk.home, line.target)
                        : nullptr;
  line.boot.boot_image = image.get();
  line.boot.reading_list = list.get();
  line.publish_target();
  install_crash_handler();
  memory_reserve::start();
  nmt::apply_flags(line.flags);
  launch(line, [&] {
    if (compiled) compiled->remove_if_temporary();
  });
}

// Returns the exit status, unless the VM starts: then that ends the process.
int run(const std::vector<std::string>& arguments) {
  const MemoryTagScope tag(MemoryTag::Arguments);
  CommandLine line = parse_command_line(arguments, LaunchEnvironment::of_this_process());
  for (const std::string& note : line.notes) print(stderr, "{}\n", note);
  if (line.action == Action::PrintHelp) return answer(line, usage_text());
  if (line.action == Action::PrintFlagHelp) return answer(line, flag_manual());
  if (line.flags.StartFlightRecording == "help") return answer(line, jfr::recording_help());
  if (!configure_logging(line.log_options)) return EXIT_SUCCESS;

  const Jdk jdk = find_jdk(JdkSearch::of_this_process());
  if (line.action == Action::PrintFullVersion) {
    return answer(line, format("cortado {} on JDK {}\n", CORTADO_VERSION, jdk.version));
  }
  if (line.action == Action::MakeJdk)
    return answer(line, make_jdk_folder(line.jdk_folder, jdk.home));
  return run_on(jdk, line);
}

}  // namespace
}  // namespace cortado

// The compiler registers each static object's destructor with this function. Threads use the VM's
// objects until the process is gone, so those must outlast the exit handlers of native libraries.
// The executable does not export it, so the libraries get the real one.
// NOLINTNEXTLINE(readability-identifier-naming): the C++ ABI fixes the name
extern "C" int __cxa_atexit(void (* /*destructor*/)(void*), void* /*object*/,
                            void* /*library*/) noexcept {
  return 0;
}

int main(int argc, char** argv) {
  cortado::occupy_standard_streams();
  cortado::machine::allow_most_open_files();
  try {
    return cortado::run({argv + 1, argv + argc});
  } catch (const cortado::StartupError& error) {
    cortado::print_error(error);
    cortado::nmt::note_failed_start();
    // A boot that failed halfway may have left threads running, so main must not just return.
    cortado::exit_process(EXIT_FAILURE);
  }
}
