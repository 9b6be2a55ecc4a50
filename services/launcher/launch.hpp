// From a command line to a running program. This is the one place that knows every layer, so it
// is where they are wired together:
//
//   make the Vm, its heap and its engine  ->  boot the class library  ->  load the main class
//     ->  end the heap's boot phase  ->  initialize the class, call main  ->  destroy the VM
//
// It all happens on a new OS thread, as under java, because the stack of a process's first thread
// has the size that the shell chose, not the one that -Xss asks for.
#pragma once

#include <functional>

#include "services/launcher/options/command_line.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {

// Ends the process with the program's status, and calls `clean_up` just before. `line` is in Class,
// Jar or Module mode, or has none. Throws StartupError if the VM does not boot.
[[noreturn]] void launch(const CommandLine& line, const std::function<void()>& clean_up);

void print_error(const StartupError& error);

}  // namespace cortado
