#include "services/lab/common/subcommand.hpp"

#include <utility>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

// In a function, so that it exists before the first Registration needs it.
std::map<std::string, Subcommand>& table() {
  static std::map<std::string, Subcommand> by_name;
  return by_name;
}

struct Addition {
  std::string name;
  Extension::Run run;
  std::vector<Option> options;
};

std::vector<Addition>& additions() {
  static std::vector<Addition> all;
  return all;
}

}  // namespace

std::optional<std::string> Invocation::text(const std::string& option) const {
  if (!has(option) || values.at(option).empty()) return std::nullopt;
  return values.at(option).back();
}

std::optional<int64_t> Invocation::number(const std::string& option, int64_t least,
                                          int64_t most) const {
  const std::optional<std::string> given = text(option);
  if (!given) return std::nullopt;
  const std::optional<int64_t> value = parse_number(*given);
  if (value && *value >= least && *value <= most) return value;
  throw Error(
      format("{} needs a whole number from {} to {}, not '{}'.", option, least, most, *given));
}

Registration::Registration(Subcommand subcommand) {
  const std::string name = subcommand.name;
  table()[name] = std::move(subcommand);
}

Extension::Extension(const std::string& name, Run run, std::vector<Option> more_options) {
  additions().push_back({name, run, std::move(more_options)});
}

// An Extension may have been made before its subcommand's Registration, so it is applied only now.
const std::map<std::string, Subcommand>& subcommands() {
  for (const Addition& addition : std::exchange(additions(), {})) {
    Subcommand& extended = table().at(addition.name);
    extended.run = [run = addition.run, original = extended.run](const Invocation& invocation) {
      return run(invocation, original);
    };
    extended.options.insert(extended.options.end(), addition.options.begin(),
                            addition.options.end());
  }
  return table();
}

}  // namespace cortado::lab
