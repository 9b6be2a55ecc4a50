#include "services/launcher/launch.hpp"

#include <new>

#include "codecache/tier/tier.hpp"
#include "gc/heap/java_heap.hpp"
#include "interpreter/debug/omitted_root.hpp"
#include "interpreter/interpreter.hpp"
#include "services/attach/attach.hpp"
#include "services/heapdump/heap_dump.hpp"
#include "services/launcher/main_class.hpp"
#include "services/launcher/options/options.hpp"
#include "services/launcher/verify_command.hpp"
#include "services/leakprofiler/leak_profiler.hpp"
#include "services/logging/compilation_log.hpp"
#include "services/logging/events_file.hpp"
#include "services/recorder/recorder.hpp"
#include "services/referee/referee.hpp"
#include "services/statistics/heap_reports.hpp"
#include "services/statistics/reports.hpp"
#include "services/stepper/stepper.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado {
namespace {

const JdkMethod show_settings{launcher_helper, "showSettings", "(ZLjava/lang/String;JJJ)V"};
const JdkMethod list_modules{launcher_helper, "listModules", "()V"};
const JdkMethod describe_module{launcher_helper, "describeModule", "(Ljava/lang/String;)V"};
const JdkMethod print_version{"java/lang/VersionProps", "print", "(Z)V"};

void print_requested_preamble(const CommandLine& line) {
  if (!line.show_settings.empty()) {
    constexpr bool to_stderr = true;
    const Handle option = new_string(line.show_settings);
    show_settings.call(to_stderr, option, static_cast<int64_t>(line.flags.InitialHeapSize),
                       static_cast<int64_t>(line.flags.MaxHeapSize),
                       static_cast<int64_t>(line.flags.ThreadStackSize * kilobyte));
  }
  if (line.show_version && line.action != Action::PrintVersion) {
    print_version.call(*line.show_version == Stream::Error);
  }
}

// Returns the exit status.
int perform(const CommandLine& line) {
  print_requested_preamble(line);
  switch (line.action) {
    case Action::PrintVersion: print_version.call(line.action_stream == Stream::Error); return 0;
    case Action::ListModules: list_modules.call(); return 0;
    case Action::DescribeModule:
      describe_module.call(Handle(argument_string(line.described_module)));
      return 0;
    case Action::Verify: return verify_files(line);
    case Action::BootOnly: return 0;
    default: break;
  }
  if (line.mode == LaunchMode::None) {
    write_text(stderr, usage_text());
    return 1;
  }
  run_main_class(line);
  return 0;
}

void start_vm(const CommandLine& line, const std::function<void()>& clean_up) {
  if (line.flags.Seed >= 0) start_seeded_run(line.flags);
  // Never destroyed: daemon threads use it until the process ends.
  Vm& machine = *new Vm(line.flags);
  stepper::join_vm();
  at_vm_exit(clean_up);
  start_events_file(machine.flags.EventsFile);
  if (machine.flags.PrintCompilation) start_compilation_log();
  install_exit_reports();
  omitted_root::read_flag();
  machine.heap = make_heap();
  referee::join_vm();
  machine.engine = make_interpreter(make_compiled_tier());
  if (machine.flags.PrintFlagsFinal) {
    write_text(stdout, format_flags(machine.flags, line.flag_origins));
  }
  boot(line.boot);
  // Exit actions run newest first: the leak report, then the recording, then the statistics.
  jfr::join_vm();
  leaks::join_vm();
  hprof::join_vm();
  report_heap_at_exit();
  attach::start(line.flag_origins);
}

// Returns the exit status.
int perform_and_report(const CommandLine& line) {
  try {
    return perform(line);
  } catch (const StartupError& error) {
    print_error(error);
  } catch (const JavaException&) {
    // It stays pending, and is reported as uncaught when this thread ends.
  }
  return 1;
}

}  // namespace

void launch(const CommandLine& line, const std::function<void()>& clean_up) {
  StartupError failure{
      "There is too little memory, or too few threads, to start. Raise `ulimit -v` or `ulimit "
      "-u`."};
  const size_t stack_size = line.flags.ThreadStackSize * kilobyte + JavaThread::os_stack_reserve;
  run_on_new_stack(stack_size, [&] {
    try {
      start_vm(line, clean_up);
    } catch (const StartupError& error) {
      failure = error;
      return;
    } catch (const std::bad_alloc&) {
      return;
    }
    destroy_vm(perform_and_report(line));
  });
  throw StartupError(failure);
}

void print_error(const StartupError& error) {
  print(stderr, "{}{}\n", error.message.starts_with("Error") ? "" : "Error: ", error.message);
}

}  // namespace cortado
