// The diagnostic commands: what `jcmd PID NAME ARGUMENTS` runs.
//
// To add one, write a function from Arguments to text and give it a row in command_table.cpp. The
// row yields its `help` and the checking of its arguments. docs/use/tools.md lists every command.
//
// A command runs on a JavaThread in the VM: the listener, or any thread that uses the bean
// DiagnosticCommand. So it may ask for a safepoint, and should be in a BlockedScope for long work
// that needs no object.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "services/common/command_arguments.hpp"

namespace cortado::attach {

struct Command {
  std::string_view name;
  std::string (*run)(const Arguments&);  // may throw CommandError
  std::string_view description;
  std::vector<Option> options;
};

std::span<const Command> command_table();

// The command is unknown, or its arguments do not fit it.
struct UsageError : CommandError {};

// Throws UsageError.
const Command& find_command(std::string_view name);
// `line` is a command's name and its arguments. Throws CommandError.
std::string run_command(std::string_view line);

// For a command that calls Java code, to call first. Throws CommandError.
void require_thread_object();

std::string help(const Arguments& arguments);

}  // namespace cortado::attach
