// Running another program, with no shell in between.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace cortado {

// This process's environment, as NAME=VALUE, without the named variables.
std::vector<std::string> environment_without(const std::vector<std::string>& names);

struct ChildProcess {
  std::vector<std::string> command;  // its first word is a path
  std::vector<std::string> environment;
  // Descriptors of this process, which become the child's 0, 1, 2 and so on.
  std::vector<int> descriptors;
  std::string folder;  // empty for the current one
  // Then Ctrl-C does not reach it, and whatever it starts can be stopped along with it.
  bool has_own_group = false;
  bool dies_with_this_thread = false;
  bool inherits_no_others = false;  // of our descriptors, even if a library has left one open
  pid_t group_to_join = 0;
};

// Returns the child's id, or -1 with errno set if the program could not be started.
pid_t start_process(ChildProcess child);

// Waits for a child, and gives its status as a shell would; 255 if there is no such child.
int wait_for_status(pid_t child);

// Waits for the command, whose first word is a path, and returns its status: 128 plus the number
// of the signal, if one ended it. It gets no input and both its outputs go to stderr, since stdin
// and stdout belong to the Java program. Throws StartupError if it cannot be started.
int run_tool(std::vector<std::string> command, std::vector<std::string> environment);

}  // namespace cortado
