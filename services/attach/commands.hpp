// The diagnostic commands: what `jcmd PID NAME ARGUMENTS` runs.
//
// To add one, write a function from Arguments to text and give it a row in command_table.cpp. The
// row yields its `help` and the checking of its arguments. docs/use/tools.md lists every command.
//
// Commands run one at a time on the listener, a JavaThread in the VM. So one may ask for a
// safepoint, and should be in a BlockedScope for long work that needs no object.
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

// `line` is a command's name and its arguments. Throws CommandError.
std::string run_command(std::string_view line);

// For a command that calls Java code, to call first. Throws CommandError.
void require_thread_object();

std::string help(const Arguments& arguments);

}  // namespace cortado::attach
