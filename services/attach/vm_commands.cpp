#include "services/attach/vm_commands.hpp"

#include <vector>

#include "services/attach/commands.hpp"
#include "services/common/text.hpp"
#include "services/nmt/native_memory_tracking.hpp"
#include "vm/base/flag_table.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/jdk/boot.hpp"
#include "vm/jdk/threads/thread_dump.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::attach {
namespace {

const JdkMethod serialize_properties{"jdk/internal/vm/VMSupport", "serializePropertiesToByteArray",
                                     "()[B"};
const JdkMethod serialize_agent_properties{"jdk/internal/vm/VMSupport",
                                           "serializeAgentPropertiesToByteArray", "()[B"};
const JdkMethod load_module{"jdk/internal/module/Modules", "loadModule",
                            "(Ljava/lang/String;)Ljava/lang/Module;"};
const JdkMethod start_agent{"jdk/internal/agent/Agent", "startLocalManagementAgent", "()V"};
const JdkMethod java_version{"java/lang/Runtime", "version", "()Ljava/lang/Runtime$Version;"};
const JdkMethod to_string{"java/lang/Object", "toString", "()Ljava/lang/String;"};

const FlagOrigins* remembered_origins = nullptr;

std::string properties_from(const JdkMethod& serialize) {
  require_thread_object();
  const std::span<char> bytes = serialize.call<Object*>()->as_array()->elements<char>();
  return {bytes.begin(), bytes.end()};
}

}  // namespace

std::string native_memory(const Arguments& arguments) {
  const BlockedScope blocked;
  return nmt::run_command(arguments.text());
}

std::string print_command_line(const Arguments& /*arguments*/) {
  return format(
      "VM Arguments:\njvm_args: {}\njava_command: {}\njava_class_path (initial): {}\n"
      "Launcher Type: {}\n",
      vm_arguments(), initial_property("sun.java.command"), initial_property("java.class.path"),
      initial_property("sun.java.launcher"));
}

std::string print_flags(const Arguments& arguments) {
  if (arguments.is_on("-all")) return format_flags(vm().flags, flag_origins());
  std::vector<std::string> settings;
  for (const FlagDescription& flag : flag_descriptions()) {
    if (flag_origins().of(flag, vm().flags) != FlagOrigin::Default) {
      settings.push_back(flag_setting(flag.name));
    }
  }
  return join_text(settings, " ") + "\n";
}

std::string print_system_properties(const Arguments& /*arguments*/) {
  return properties_from(serialize_properties);
}

std::string agent_properties() { return properties_from(serialize_agent_properties); }

// The JDK's agent opens a TCP port, which serves only those who know a random number. That number
// is part of the address, and the address is told only over our socket, which only this user can
// reach.
std::string start_local_agent(const Arguments& /*arguments*/) {
  require_thread_object();
  load_module.call<Object*>(Handle(new_string("jdk.management.agent")));
  start_agent.call();
  return "";
}

std::string print_threads(const Arguments& arguments) { return thread_dump(arguments.is_on("-l")); }

std::string print_uptime(const Arguments& /*arguments*/) {
  return format("{:.3f} s\n", static_cast<double>(clock::uptime()) / nanos_per_second);
}

std::string print_version(const Arguments& /*arguments*/) {
  require_thread_object();
  const Handle version = java_version.call<Object*>();
  return format("cortado version {}\nJDK {}\n", CORTADO_VERSION,
                string_text(to_string.call<Object*>(version)));
}

void remember_flag_origins(const FlagOrigins& origins) { remembered_origins = &origins; }
const FlagOrigins& flag_origins() { return *remembered_origins; }

std::string flag_setting(std::string_view name) {
  const FlagDescription* flag = find_flag(name);
  if (flag == nullptr) {
    throw CommandError{format("no such flag '{}'. 'jcmd PID VM.flags -all' lists them.", name)};
  }
  const std::string value = flag->value_in(vm().flags);
  if (flag->is_bool()) return format("-XX:{}{}", value == "true" ? '+' : '-', name);
  return format("-XX:{}={}", name, value);
}

std::string initial_property(std::string_view name) {
  std::string latest;
  for (const auto& [key, value] : vm().options->properties) {
    if (key == name) latest = value;
  }
  return latest;
}

std::string vm_arguments() { return join_text(vm().options->vm_arguments, " "); }

}  // namespace cortado::attach
