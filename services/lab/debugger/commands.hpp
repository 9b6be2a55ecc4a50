// The stepper's commands, in one table that gives `help` and completion too. A file adds its own:
//
//   const CommandRegistration registration({{.name = "leaks", .group = Group::Looking, ...}});
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "services/lab/common/json.hpp"

namespace cortado::lab {

class Session;

enum class Group : uint8_t { Moving, Breaking, Looking, Other };

struct Arguments {
  std::vector<std::string> words;  // after the command's name, without --all
  bool wants_all = false;

  // The words as one, for a name with spaces in it.
  std::string joined() const;
};

struct Command {
  std::string name;
  std::string alias;
  std::string arguments;  // as the help shows them; if empty, it takes none
  Group group = Group::Other;
  std::string summary;
  std::string details;  // for `help NAME`
  // Sets the reply's "text", and its "data" if it has any. Throws Error.
  void (*run)(Session&, const Arguments&, Json& reply) = nullptr;
  // The words that may come first among the arguments.
  std::vector<std::string> (*complete)(const Session&) = nullptr;
};

struct CommandRegistration {
  explicit CommandRegistration(std::vector<Command> commands);
};

const std::vector<Command>& commands();
// By name, alias or unambiguous prefix. Throws Error.
const Command& find_command(const std::string& word);

}  // namespace cortado::lab
