// Turning text into arguments: @argfiles, and options given in environment variables.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cortado {

// An argfile's syntax is java's. White space separates arguments, and # starts a comment. Quotes
// of either kind keep spaces, and end at the end of a line. Inside them a backslash escapes the
// next character or, before a line break, continues on the next line.
std::vector<std::string> split_argument_file(std::string_view text);

// The value of a variable such as JAVA_TOOL_OPTIONS has quotes, but no escapes and no comments.
// Throws StartupError if a quote is left open.
std::vector<std::string> split_variable(std::string_view name, std::string_view value);

// Hands out arguments one at a time. An @argfile is read only when it is reached, because what
// follows the main class belongs to the program and must stay as it is.
class ArgumentReader {
 public:
  ArgumentReader(std::span<const std::string> arguments, bool expands_files);

  // These two throw StartupError if an argfile cannot be read.
  bool has_next();
  std::string next();

  void stop_expanding_files() { expands_files_ = false; }
  std::vector<std::string> take_rest();

 private:
  std::deque<std::string> ready_;  // come before `unread_`, and are never expanded again
  std::span<const std::string> unread_;
  bool expands_files_;
};

}  // namespace cortado
