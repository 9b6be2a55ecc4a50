#include "services/stepper/operations.hpp"

#include "codecache/broker/compile_broker.hpp"
#include "services/common/command_arguments.hpp"
#include "services/nmt/native_memory_tracking.hpp"
#include "services/stepper/safepoint_progress.hpp"
#include "vm/jdk/threads/thread_dump.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado::stepper {
namespace {

void collect() { vm().heap->collect(GcCause::DiagnosticCommand); }

void sweep() {
  if (CompileBroker* broker = CompileBroker::current()) broker->sweeper().traverse();
}

std::string native_memory_summary() {
  try {
    return nmt::run_command("summary");
  } catch (const attach::CommandError& error) {
    return error.message + "\n";
  }
}

void report_native_memory() {
  vm().vm_thread->execute("PrintNMTStatistics",
                          [] { write_text(stdout, native_memory_summary()); });
}

void dump_threads() { write_text(stdout, thread_dump()); }

struct Operation {
  std::string_view name;
  void (*run)();
};

constexpr Operation operations[] = {
    {"gc", collect}, {"sweep", sweep}, {"nmt", report_native_memory}, {"threaddump", dump_threads}};

}  // namespace

void start_operation(std::string_view name) {
  for (const Operation& operation : operations) {
    if (operation.name == name) run_on_helper_thread(std::string(helper_name), operation.run);
  }
}

}  // namespace cortado::stepper
