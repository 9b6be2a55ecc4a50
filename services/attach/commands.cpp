#include "services/attach/commands.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "vm/base/format.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado::attach {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::vector<std::string> sorted_names() {
  std::vector<std::string> names;
  for (const Command& command : command_table()) names.emplace_back(command.name);
  std::ranges::sort(names);
  return names;
}

std::string syntax_of(const Command& command) {
  std::string text = format("Syntax: {}", command.name);
  for (const Option& option : command.options) text += format(" [{}]", option.syntax);
  return text;
}

std::string manual_of(const Command& command) {
  std::string text =
      format("{}\n{}\n\n{}\n", command.name, command.description, syntax_of(command));
  for (const Option& option : command.options) {
    text += format("  {:<18} {}\n", option.syntax, option.help);
  }
  return text;
}

Arguments parse_arguments(const Command& command, std::string_view text) {
  try {
    return {text, command.options};
  } catch (const CommandError& error) {
    // jcmd joins the lines of an error, so a line break would leave no gap.
    throw UsageError{{format("{} {}", error.message, syntax_of(command))}};
  }
}

}  // namespace

const Command& find_command(std::string_view name) {
  const std::span<const Command> table = command_table();
  const auto found = std::ranges::find(table, name, &Command::name);
  if (found != table.end()) return *found;
  const std::string nearest = nearest_word(name, sorted_names());
  throw UsageError{{format("cortado has no diagnostic command '{}'.{} 'help' lists them all.", name,
                           nearest.empty() ? "" : format(" Did you mean {}?", nearest))}};
}

std::string run_command(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
  const std::string_view name = line.substr(0, line.find_first_of(blanks));
  const Command& command = find_command(name.empty() ? "help" : name);
  return command.run(parse_arguments(command, line.substr(name.size())));
}

void require_thread_object() {
  if (JavaThread::current().thread_object != nullptr) return;
  throw CommandError{
      "This command runs Java code, and the heap was too full to make a thread for it. Try "
      "GC.class_histogram, or a larger -Xmx."};
}

// The list has one name on each line, as HotSpot's has, for scripts and shell completion.
std::string help(const Arguments& arguments) {
  if (const std::optional<std::string> name = arguments.value_of("COMMAND")) {
    return manual_of(find_command(*name));
  }
  std::string text = "The following commands are available:\n";
  for (const std::string& name : sorted_names()) {
    text += arguments.is_on("-all") ? format("{:<24} {}\n", name, find_command(name).description)
                                    : name + "\n";
  }
  return text + "\n'help COMMAND' describes one, and 'help -all' each in a line.\n";
}

}  // namespace cortado::attach
