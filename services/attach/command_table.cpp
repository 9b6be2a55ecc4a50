#include "codecache/broker/compile_broker.hpp"
#include "services/attach/commands.hpp"
#include "services/attach/heap_commands.hpp"
#include "services/attach/vm_commands.hpp"
#include "services/nmt/report/command.hpp"
#include "services/recorder/options.hpp"
#include "services/recorder/recorder.hpp"
#include "services/statistics/code_reports.hpp"
#include "services/statistics/sections.hpp"

namespace cortado::attach {
namespace {

template <std::string (*Report)()>
std::string plain(const Arguments& /*arguments*/) {
  return Report();
}

std::string sweep_code_cache() {
  if (CompileBroker* broker = CompileBroker::current()) broker->sweeper().traverse();
  return sweeper_report();
}

}  // namespace

// Built at the first request, so that it costs other runs nothing, and never destroyed.
std::span<const Command> command_table() {
  // clang-format off
  static const auto& table = *new std::vector<Command>{
    {"help", help, "List the commands, or describe one",
     {{"COMMAND", "The command to describe"},
      {"-all", "List each command with its description"}}},

    {"Compiler.codecache", plain<code_cache_report>, "Show how full the code cache is, and with what"},
    {"Compiler.codelist", plain<code_list_report>, "List each nmethod with its state and addresses"},
    {"Compiler.queue", plain<compile_queue_report>, "List the methods that wait for the compiler"},
    {"Compiler.sweep", plain<sweep_code_cache>,
     "Make one traversal of the code cache, and print the sweeper's statistics"},

    {"GC.class_histogram", class_histogram, "Count the live objects and their bytes, by class",
     {{"-all", "Count dead objects too: do not collect first"}}},
    {"GC.heap_dump", heap_dump, "Write every live object to a file, for VisualVM and its like",
     {{"FILE", "Where to write; %p is the process id"},
      {"filename=FILE", "The same"},
      {"-all", "Write dead objects too: do not collect first"},
      {"-overwrite", "Replace the file if there is one"},
      {"-parallel=N", "Accepted as on HotSpot; one thread writes"}}},
    {"GC.heap_info", heap_info, "Show how full the heap and each of its spaces is"},
    {"GC.leaks", print_leaks, "Say what keeps the sampled objects alive; needs -XX:+PrintLeakReport or a recording"},
    {"GC.run", run_collection, "Run a full collection"},

    {"JFR.check", jfr::check_command, "Show the flight recording that is running"},
    {"JFR.dump", jfr::dump_command, "Write all that is recorded so far, and go on recording",
     {{"name=NAME", "The recording's name or number"},
      {"filename=FILE", "Make a copy here"},
      {"path-to-gc-roots=BOOL", "Find what keeps each old object alive; it takes a pause"}}},
    {"JFR.start", jfr::start_command, "Start a flight recording", jfr::recording_options()},
    {"JFR.stop", jfr::stop_command, "End the flight recording",
     {{"name=NAME", "The recording's name or number"},
      {"filename=FILE", "Make a copy here"}}},

    {"ManagementAgent.start_local", start_local_agent, "Let a JMX client of this user connect, such as jconsole"},

    {"Thread.print", print_threads, "Print each thread's stack and locks, and any deadlocks",
     {{"-l", "Also list the java.util.concurrent locks held, which takes a search of the heap"},
      {"-e", "Accepted as on HotSpot; adds nothing"}}},

    {"VM.command_line", print_command_line, "Print the options and the program that were given"},
    {"VM.flags", print_flags, "Print the flags that were set, by the user or by the VM",
     {{"-all", "Print every flag"}}},
    {"VM.native_memory", native_memory, "Report native memory; needs -XX:NativeMemoryTracking",
     nmt::Command::options()},
    {"VM.statistics", plain<statistics_json>, "Print the statistics so far, as JSON"},
    {"VM.system_properties", print_system_properties, "Print the system properties"},
    {"VM.uptime", print_uptime, "Print the seconds since the VM started"},
    {"VM.version", print_version, "Print the versions of cortado and of the JDK"},
  };
  // clang-format on
  return table;
}

}  // namespace cortado::attach
