#include "services/launcher/options/arguments.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "vm/base/check.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

constexpr std::string_view white_space = " \t\f\r\n";
constexpr std::string_view line_breaks = "\r\n";

bool is_one_of(char character, std::string_view set) {
  return set.find(character) != std::string_view::npos;
}

char take_char(std::string_view& text) {
  const char character = text.front();
  text.remove_prefix(1);
  return character;
}

void skip_to(std::string_view& text, size_t position) {
  text.remove_prefix(std::min(position, text.size()));
}

// Returns whether any text is left.
bool skip_white_space(std::string_view& text) {
  skip_to(text, text.find_first_not_of(white_space));
  return !text.empty();
}

bool word_continues(std::string_view text) {
  return !text.empty() && !is_one_of(text.front(), white_space);
}

void take_escape(std::string_view& text, std::string& word) {
  const char escaped = take_char(text);
  switch (escaped) {
    case '\r':
    case '\n': skip_white_space(text); break;
    case 'n': word += '\n'; break;
    case 'r': word += '\r'; break;
    case 't': word += '\t'; break;
    case 'f': word += '\f'; break;
    default: word += escaped;
  }
}

void take_quoted(std::string_view& text, char quote, std::string& word) {
  while (!text.empty() && !is_one_of(text.front(), line_breaks)) {
    const char character = take_char(text);
    if (character == quote) return;
    if (character != '\\') {
      word += character;
    } else if (!text.empty()) {
      take_escape(text, word);
    }
  }
}

// Gives nothing if the word runs into a comment, which swallows it.
std::optional<std::string> take_file_word(std::string_view& text) {
  std::string word;
  while (word_continues(text)) {
    const char character = take_char(text);
    if (character == '#') {
      skip_to(text, text.find_first_of(line_breaks));
      return std::nullopt;
    }
    if (is_one_of(character, "\"'")) {
      take_quoted(text, character, word);
    } else {
      word += character;
    }
  }
  return word;
}

std::string take_variable_word(std::string_view name, std::string_view& text) {
  std::string word;
  while (word_continues(text)) {
    const char character = take_char(text);
    if (!is_one_of(character, "\"'")) {
      word += character;
      continue;
    }
    const size_t closing = text.find(character);
    if (closing == std::string_view::npos) {
      throw StartupError{format("Unmatched quote in environment variable {}", name)};
    }
    word += text.substr(0, closing);
    skip_to(text, closing + 1);
  }
  return word;
}

std::vector<std::string> read_argument_file(const std::string& path) {
  const std::optional<std::string> text = read_whole_file(path);
  if (!text) {
    throw StartupError{
        format("could not open `{}': {}\nTo pass an argument that begins with @, "
               "write @@.",
               path, last_os_error())};
  }
  if (text->find('\0') != std::string::npos) {
    throw StartupError{
        format("The argument file {} is UTF-16, or is not text. Save it as UTF-8.", path)};
  }
  return split_argument_file(*text);
}

}  // namespace

std::vector<std::string> split_argument_file(std::string_view text) {
  text = without_byte_order_mark(text);
  std::vector<std::string> words;
  while (skip_white_space(text)) {
    if (std::optional<std::string> word = take_file_word(text)) words.push_back(std::move(*word));
  }
  return words;
}

std::vector<std::string> split_variable(std::string_view name, std::string_view value) {
  std::vector<std::string> words;
  while (skip_white_space(value)) words.push_back(take_variable_word(name, value));
  return words;
}

ArgumentReader::ArgumentReader(std::span<const std::string> arguments, bool expands_files)
    : unread_(arguments), expands_files_(expands_files) {}

bool ArgumentReader::has_next() {
  while (ready_.empty() && !unread_.empty()) {
    const std::string& argument = unread_.front();
    unread_ = unread_.subspan(1);
    if (!expands_files_ || !argument.starts_with('@') || argument == "@") {
      ready_.push_back(argument);
    } else if (argument.starts_with("@@")) {
      ready_.push_back(argument.substr(1));
    } else {
      const std::vector<std::string> words = read_argument_file(argument.substr(1));
      ready_.assign(words.begin(), words.end());
    }
  }
  return !ready_.empty();
}

std::string ArgumentReader::next() {
  check(has_next(), "there is no next argument");
  std::string argument = std::move(ready_.front());
  ready_.pop_front();
  return argument;
}

std::vector<std::string> ArgumentReader::take_rest() {
  stop_expanding_files();
  std::vector<std::string> rest;
  while (has_next()) rest.push_back(next());
  return rest;
}

}  // namespace cortado
