#include "services/attach/operations.hpp"

#include "services/attach/commands.hpp"
#include "services/attach/heap_commands.hpp"
#include "services/attach/vm_commands.hpp"
#include "vm/base/format.hpp"
#include "vm/base/utf8.hpp"

namespace cortado::attach {
namespace {

struct Refusal {
  std::string_view operation;
  std::string_view reason;
};

constexpr Refusal refusals[] = {
    {"load", "cortado loads no agents."},
    {"setflag", "cortado's flags cannot change while it runs. Set this one on the command line."},
};

// jmap's third argument is a number of threads, which is only a hint.
std::string inspect_heap(std::string_view objects, std::string_view file) {
  if (!file.empty()) {
    throw CommandError{"cortado does not write the histogram to a file. Redirect jmap's output."};
  }
  return run_command(objects == "-live" ? "GC.class_histogram" : "GC.class_histogram -all");
}

std::string dump_for_jmap(const Request& request) {
  const auto& [path, objects, compression] = request.arguments;
  if (!compression.empty()) {
    throw CommandError{"cortado does not compress heap dumps. Leave out gz=, and run gzip."};
  }
  return attach::dump_heap({.path = path, .collects_first = objects != "-all"});
}

std::string run_operation(const Request& request) {
  const std::string& operation = request.operation;
  const std::string& argument = request.arguments[0];
  if (operation == "jcmd") return run_command(argument);
  if (operation == "threaddump") return run_command("Thread.print " + argument);
  if (operation == "inspectheap") return inspect_heap(argument, request.arguments[1]);
  if (operation == "dumpheap") return dump_for_jmap(request);
  if (operation == "agentProperties") return agent_properties();
  if (operation == "printflag") return flag_setting(argument) + "\n";
  if (operation == "properties") return run_command("VM.system_properties");

  for (const Refusal& refusal : refusals) {
    if (refusal.operation == operation) throw CommandError{std::string(refusal.reason)};
  }
  throw CommandError{format("cortado has no operation '{}'. Try 'jcmd PID help'.", operation)};
}

}  // namespace

Reply perform(const Request& request) {
  try {
    return {Status::Ok, to_standard_utf8(run_operation(request))};
  } catch (const CommandError& error) {
    return failure(error.message);
  }
}

}  // namespace cortado::attach
