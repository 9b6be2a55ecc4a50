#include "services/common/command_arguments.hpp"

#include <algorithm>
#include <cctype>
#include <utility>
#include <vector>

#include "vm/base/format.hpp"

namespace cortado::attach {
namespace {

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words(1);
  char open_quote = '\0';
  for (const char c : text) {
    if (c == open_quote) {
      open_quote = '\0';
    } else if (open_quote == '\0' && (c == '"' || c == '\'')) {
      open_quote = c;
    } else if (open_quote == '\0' && std::isspace(static_cast<unsigned char>(c)) != 0) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  if (open_quote != '\0') throw CommandError{format("The quote {} is never closed.", open_quote)};
  std::erase(words, "");
  return words;
}

std::string checked_value(const Option& option, const std::string& word) {
  const bool has_value = word != option.name();
  std::string value = has_value ? word.substr(option.name().size() + 1) : "true";
  if (option.takes_value() && (!has_value || value.empty())) {
    throw CommandError{format("'{}' needs a value: {}.", option.name(), option.syntax)};
  }
  if (!option.takes_value() && value != "true" && value != "false") {
    throw CommandError{format("'{}' can only be true or false, not '{}'.", option.name(), value)};
  }
  return value;
}

}  // namespace

Arguments::Arguments(std::string_view text, std::span<const Option> options) : text_(text) {
  for (const std::string& word : split_words(text)) add(word, options);
}

std::optional<std::string> Arguments::value_of(std::string_view name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) return std::nullopt;
  return found->second;
}

void Arguments::add(const std::string& word, std::span<const Option> options) {
  const auto named = std::ranges::find(options, word.substr(0, word.find('=')), &Option::name);
  const auto positional = std::ranges::find_if(options, [&](const Option& option) {
    return option.is_positional() && !values_.contains(option.name());
  });
  if (named != options.end() && !named->is_positional()) {
    set(*named, checked_value(*named, word));
  } else if (positional != options.end() && !word.starts_with('-')) {
    set(*positional, word);
  } else {
    throw CommandError{format("Unknown argument '{}'.", word)};
  }
}

void Arguments::set(const Option& option, const std::string& value) {
  if (!values_.emplace(option.name(), value).second) {
    throw CommandError{format("'{}' is given twice.", option.name())};
  }
}

}  // namespace cortado::attach
