#include "services/lab/debugger/terminal.hpp"

#include <editline/readline.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "services/common/text.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

const Completer* completer = nullptr;

// libedit asks for one match after another, and frees them.
char* next_match(const char* /*word*/, int number) {
  static std::vector<std::string> matches;
  if (number == 0) matches = (*completer)(std::string_view(rl_line_buffer, rl_point));
  return number < std::ssize(matches) ? strdup(matches[number].c_str()) : nullptr;
}

char** complete_word(const char* word, int /*start*/, int /*end*/) {
  rl_attempted_completion_over = 1;  // no file names
  return rl_completion_matches(word, next_match);
}

constexpr std::string_view bold = "1";
constexpr std::string_view dim = "2";
constexpr std::string_view red = "1;31";
constexpr std::string_view green = "32";
constexpr std::string_view yellow = "33";
constexpr std::string_view cyan = "36";

std::string painted(std::string_view text, std::string_view colour) {
  return format("\033[{}m{}\033[0m", colour, text);
}

std::string coloured_line(std::string line) {
  if (line.starts_with("out|")) return painted(line, cyan);
  if (line.starts_with("err|")) return painted(line, yellow);
  if (line.starts_with('[') || line.starts_with("    =>")) return painted(line, bold);
  if (line.starts_with('(') || line.ends_with("--all)")) return painted(line, dim);
  constexpr std::pair<std::string_view, std::string_view> marks[] = {
      {"NOT YET", red}, {"  safe  ", green}, {" -> ", yellow}, {"[poll]", yellow}};
  for (const auto& [word, colour] : marks) {
    const size_t at = line.find(word);
    if (at != std::string::npos) line.replace(at, word.size(), painted(word, colour));
  }
  return line;
}

}  // namespace

std::optional<std::string> read_edited_line(const char* prompt, const Completer& complete) {
  if (completer == nullptr) std::setlocale(LC_CTYPE, "");
  completer = &complete;
  rl_attempted_completion_function = complete_word;
  rl_basic_word_break_characters = " ";
  for (;;) {
    errno = 0;
    const std::unique_ptr<char, decltype(&std::free)> line(readline(prompt), std::free);
    if (line && *line != '\0') add_history(line.get());
    if (line) return line.get();
    const bool was_interrupted = errno == EINTR;
    write_text(stdout, "\n");
    if (!was_interrupted) return std::nullopt;
  }
}

bool wants_colour() {
  return isatty(STDOUT_FILENO) != 0 && environment_variable("NO_COLOR").empty() &&
         environment_variable("TERM") != "dumb";
}

std::string coloured(std::string_view text) {
  std::string result;
  for (const std::string& line : split_lines(text)) result += coloured_line(line) + "\n";
  return result;
}

}  // namespace cortado::lab
