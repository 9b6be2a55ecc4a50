// The words after a diagnostic command's name, checked against the options that it declares.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cortado::attach {

// A command throws this to refuse. The tool prints the message and exits with status 1.
struct CommandError {
  std::string message;  // names the cause and the remedy
};

// The syntax, which `help` shows, also gives the kind:
//
//   "-all", "baseline"   a switch; it may be followed by =true or =false
//   "scale=UNIT"         takes a value
//   "COMMAND"            in capitals: stands for one word that is no other option
struct Option {
  std::string_view syntax;
  std::string_view help;

  std::string_view name() const { return syntax.substr(0, syntax.find('=')); }
  bool takes_value() const { return name() != syntax; }
  bool is_positional() const { return syntax.front() >= 'A' && syntax.front() <= 'Z'; }
};

class Arguments {
 public:
  // Blanks part the words, except between single or double quotes. Throws CommandError.
  Arguments(std::string_view text, std::span<const Option> options);

  // `name` is as Option::name gives it.
  bool is_on(std::string_view name) const { return value_of(name) == "true"; }
  std::optional<std::string> value_of(std::string_view name) const;
  // As they were given.
  const std::string& text() const { return text_; }

 private:
  void add(const std::string& word, std::span<const Option> options);
  void set(const Option& option, const std::string& value);

  std::string text_;
  std::map<std::string_view, std::string> values_;
};

}  // namespace cortado::attach
