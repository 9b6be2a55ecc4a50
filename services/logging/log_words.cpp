#include "services/logging/log_words.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); i++) {
      const size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string_view> split_outside_quotes(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  bool is_quoted = false;
  size_t start = 0;
  for (size_t i = 0; i < text.size(); i++) {
    if (text[i] == '"') is_quoted = !is_quoted;
    if (text[i] != separator || is_quoted) continue;
    parts.push_back(text.substr(start, i - start));
    start = i + 1;
  }
  if (is_quoted) throw StartupError{"A closing quote is missing."};
  parts.push_back(text.substr(start));
  return parts;
}

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(letter & 0xff));
  return lower;
}

void reject_word(std::string_view kind, std::string_view word,
                 std::span<const std::string_view> known) {
  if (word.empty()) throw StartupError{format("A {} is missing.", kind)};
  const std::string_view nearest = std::ranges::min(
      known, {}, [&](std::string_view candidate) { return edit_distance(word, candidate); });
  throw StartupError{format("There is no {} '{}'. The nearest is '{}'.", kind, word, nearest)};
}

}  // namespace cortado
