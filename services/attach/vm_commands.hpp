// The VM.*, Thread.* and ManagementAgent.* commands. command_table.cpp says what each does.
#pragma once

#include <string>
#include <string_view>

#include "services/common/command_arguments.hpp"

namespace cortado {
class FlagOrigins;
}

namespace cortado::attach {

std::string native_memory(const Arguments& arguments);
std::string print_command_line(const Arguments& arguments);
std::string print_flags(const Arguments& arguments);
std::string print_system_properties(const Arguments& arguments);
std::string print_threads(const Arguments& arguments);
std::string print_uptime(const Arguments& arguments);
std::string print_version(const Arguments& arguments);
std::string start_local_agent(const Arguments& arguments);

// Where a JMX client finds the address that start_local_agent made.
std::string agent_properties();

// For print_flags and the beans.
void remember_flag_origins(const FlagOrigins& origins);
const FlagOrigins& flag_origins();
// As on a command line: "-XX:+UseTLAB". Throws CommandError if there is no such flag.
std::string flag_setting(std::string_view name);
// The value that the launcher gave a system property; empty if it gave none.
std::string initial_property(std::string_view name);
std::string vm_arguments();

}  // namespace cortado::attach
