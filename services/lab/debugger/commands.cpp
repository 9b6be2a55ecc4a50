#include "services/lab/debugger/commands.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

// In a function, so that it exists before the first registration needs it.
std::vector<Command>& table() {
  static std::vector<Command> all;
  return all;
}

// Other debuggers' names for what is here too.
constexpr std::pair<std::string_view, std::string_view> foreign_names[] = {
    {"exit", "quit"}, {"print", "object"}, {"locals", "frame"}, {"list", "code"}};

std::string advice_for_unknown(const std::string& word) {
  for (const auto& [foreign, own] : foreign_names) {
    if (word == foreign) return format("Try {}, or type help.", own);
  }
  return "Type help.";
}

}  // namespace

std::string Arguments::joined() const { return join_text(words, " "); }

CommandRegistration::CommandRegistration(std::vector<Command> commands) {
  for (Command& command : commands) table().push_back(std::move(command));
}

const std::vector<Command>& commands() { return table(); }

const Command& find_command(const std::string& word) {
  std::vector<std::string> candidates;
  for (const Command& command : commands()) {
    if (command.name == word || command.alias == word) return command;
    if (command.name.starts_with(word)) candidates.push_back(command.name);
  }
  // "obj" is object, and not objects.
  std::ranges::sort(candidates);
  if (!candidates.empty() && candidates.back().starts_with(candidates[0]))
    return *std::ranges::find(commands(), candidates[0], &Command::name);
  if (candidates.empty())
    throw Error(format("There is no command '{}'. {}", word, advice_for_unknown(word)));
  throw Error(format("'{}' could be {}. Type more of it.", word, join_text(candidates, " or ")));
}

}  // namespace cortado::lab
