#include "services/logging/log_words.hpp"

#include <cctype>

#include "services/common/text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {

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

void reject_word(std::string_view kind, std::string_view word,
                 std::span<const std::string_view> known) {
  if (word.empty()) throw StartupError{format("A {} is missing.", kind)};
  const std::vector<std::string> candidates(known.begin(), known.end());
  const std::string nearest = nearest_word(word, candidates);
  throw StartupError{format("There is no {} '{}'. {}", kind, word,
                            nearest.empty() ? format("There are: {}.", join_text(candidates, ", "))
                                            : format("Did you mean '{}'?", nearest))};
}

}  // namespace cortado
