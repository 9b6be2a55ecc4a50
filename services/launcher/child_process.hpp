// Running another program, with no shell in between.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace cortado {

// This process's environment, as NAME=VALUE, without the named variables.
std::vector<std::string> environment_without(const std::vector<std::string>& names);

// The words as exec takes them. The result points into `words`.
std::vector<char*> null_terminated(std::vector<std::string>& words);

// Waits for a child, and gives its status as a shell would; 255 if there is no such child.
int wait_for_status(pid_t child);

// Waits for the command, whose first word is a path, and returns its status: 128 plus the number
// of the signal, if one ended it. It gets no input and both its outputs go to stderr, since stdin
// and stdout belong to the Java program. Throws StartupError if it cannot be started.
int run_tool(std::vector<std::string> command, std::vector<std::string> environment);

}  // namespace cortado
