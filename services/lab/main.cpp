// cortado-lab, the classroom tool. Its subcommands register themselves: see subcommand.hpp.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <span>

#include "services/lab/common/subcommand.hpp"
#include "services/lab/common/words.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/standard_streams.hpp"

namespace cortado::lab {
namespace {

constexpr int usage_status = 2;

std::string key_of(const Option& option) {
  return option.names.substr(option.names.rfind(',') + 1);
}

const Option* find_option(const Subcommand& subcommand, const std::string& word) {
  static const Option help{.names = "-h,--help"};
  const auto is_named = [&](const Option& option) {
    return format(",{},", option.names).find(format(",{},", word.substr(0, word.find('=')))) !=
           std::string::npos;
  };
  if (is_named(help)) return &help;
  const auto found = std::ranges::find_if(subcommand.options, is_named);
  return found != subcommand.options.end() ? &*found : nullptr;
}

// Only a warning, because the program may have an option of the same name.
void warn_of_late_option(const Subcommand& subcommand, std::span<const std::string> arguments) {
  const auto late = std::ranges::find_if(
      arguments, [&](const std::string& word) { return find_option(subcommand, word) != nullptr; });
  if (late == arguments.end()) return;
  print(stderr,
        "cortado-lab: warning: {} comes after the program, so it goes to main. If it is meant for "
        "{}, put it before the program.\n",
        printable(*late), subcommand.name);
}

// The VM's flags follow no convention that the parser knows, so it never sees them.
std::vector<std::string> take_vm_arguments(const Subcommand& subcommand,
                                           std::vector<std::string>& words) {
  std::vector<std::string> own = {words.front()};
  std::vector<std::string> for_vm;
  auto next = words.begin() + 1;
  while (next != words.end() && next->starts_with('-')) {
    const Option* option = find_option(subcommand, *next);
    const bool has_value = option != nullptr
                               ? !option->value.empty() && next->find('=') == std::string::npos
                               : std::ranges::count(vm_options_with_value, *next) > 0;
    std::vector<std::string>& owner = option != nullptr ? own : for_vm;
    if (*next != "--") owner.push_back(*next);
    if (++next != words.end() && has_value) owner.push_back(*next++);
  }
  warn_of_late_option(subcommand, {next, words.end()});
  for_vm.insert(for_vm.end(), next, words.end());
  words = own;
  return for_vm;
}

void declare(CLI::App& app, const Subcommand& subcommand) {
  CLI::App* parser = app.add_subcommand(subcommand.name, subcommand.help);
  if (subcommand.takes_program) parser->footer("After the options: [VM flags] PROGRAM [args]");
  for (const Option& option : subcommand.options) {
    const bool is_switch = option.value.empty() && option.names.starts_with('-');
    CLI::Option* added =
        is_switch ? parser->add_flag(option.names) : parser->add_option(option.names);
    added->description(option.help)->type_name(option.value)->required(option.is_required);
    if (option.is_repeated)
      added->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  }
}

int run(std::vector<std::string> words) {
  CLI::App app("Step through a run of the cortado JVM, and see why it does what it does.",
               "cortado-lab");
  app.set_version_flag("--version", "cortado-lab " CORTADO_VERSION);
  for (const auto& entry : subcommands()) declare(app, entry.second);
  if (words.empty() || (!words[0].starts_with('-') && !subcommands().contains(words[0]))) {
    if (!words.empty()) print(stderr, "cortado-lab: there is no subcommand '{}'.\n", words[0]);
    write_text(stderr, app.help());
    return usage_status;
  }

  Invocation invocation;
  const auto chosen = subcommands().find(words[0]);
  if (chosen != subcommands().end() && chosen->second.takes_program) {
    invocation.vm_arguments = take_vm_arguments(chosen->second, words);
  }
  try {
    app.require_subcommand(1)->parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : usage_status;
  }
  const CLI::App* parser = app.get_subcommands().front();
  const Subcommand& subcommand = subcommands().at(parser->get_name());
  for (const Option& option : subcommand.options) {
    const CLI::Option* parsed = parser->get_option(key_of(option));
    if (parsed->count() > 0) invocation.values[key_of(option)] = parsed->results();
  }
  return subcommand.run(invocation);
}

}  // namespace
}  // namespace cortado::lab

int main(int argc, char** argv) {
  cortado::occupy_standard_streams();
  try {
    return cortado::lab::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    cortado::print(stderr, "cortado-lab: {}\n", cortado::lab::printable(error.what()));
    return EXIT_FAILURE;
  }
}
