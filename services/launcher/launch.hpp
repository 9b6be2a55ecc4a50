// From a command line to a running program. This is the one place that knows every layer, so it
// is where they are wired together:
//
//   make the Vm, its heap and its engine  ->  boot the class library  ->  load the main class
//     ->  end the heap's boot phase  ->  initialize the class, call main  ->  destroy the VM
//
// It all happens on a new OS thread, as under java, because the stack of a process's first thread
// has the size that the shell chose, not the one that -Xss asks for.
#pragma once

#include "services/launcher/command_line.hpp"

namespace cortado {

// Ends the process with the program's status. `line` is in Class, Jar or Module mode, or has none.
[[noreturn]] void launch(const CommandLine& line);

// Prints the message and ends the process with status 1.
[[noreturn]] void exit_with_error(const std::string& message);

}  // namespace cortado
