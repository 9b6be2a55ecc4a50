// The table of the launcher's options. It drives the parser, --help and the guess at a typo.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "services/launcher/options/command_line.hpp"

namespace cortado {

// One appearance of an option.
struct OptionUse {
  std::string name;   // as typed, without the value
  std::string value;  // empty if it takes none
  FlagOrigin origin;

  // As one argument: "-Xmx64m", "--add-modules=java.sql".
  std::string text() const;
};

// Thrown for an option that nobody knows. Unlike other faults, the user can have it ignored.
struct UnrecognizedOption {
  std::string message;
};

struct Option {
  enum class Value : uint8_t {
    None,
    Separate,    // the next argument or, with two dashes, also after "="
    Attached,    // the rest of the argument: -Xmx64m
    AfterColon,  // nothing, or the rest of the argument if that begins with a colon: -ea:Main
  };

  enum class Kind : uint8_t {
    Vm,        // listed by RuntimeMXBean.getInputArguments
    Launcher,  // not listed
    Command,   // says what to do, so it may not come from an environment variable
  };

  std::string_view names;  // separated by spaces
  Value value;
  Kind kind;
  void (*apply)(CommandLine& line, const OptionUse& use);
  std::string_view value_name;
  std::string_view help;  // empty leaves it out of --help
};

struct OptionMatch {
  const Option* option;
  std::string name;
  std::optional<std::string> value;  // if the argument itself holds it
};

// Throws UnrecognizedOption.
OptionMatch match_option(std::string_view argument);

std::string usage_text();

}  // namespace cortado
