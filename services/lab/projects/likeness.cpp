#include "services/lab/projects/likeness.hpp"

#include <algorithm>
#include <cctype>
#include <span>
#include <vector>

#include "services/common/text.hpp"

namespace cortado::lab {
namespace {

constexpr size_t run_length = 8;
constexpr size_t fewest_runs = 20;

bool is_in_word(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

// A member's name is the VM's, and the words of control give the code its shape.
bool is_fixed(std::string_view word, const std::vector<std::string>& before) {
  static const std::set<std::string_view> keywords = {
      "if", "else", "for", "while", "do", "return", "break", "continue", "switch", "nullptr"};
  const size_t count = before.size();
  const std::string last_two = count < 2 ? "" : before[count - 2] + before[count - 1];
  return keywords.contains(word) || last_two.ends_with('.') || last_two == "->" || last_two == "::";
}

// Braces and `const` are left out too, since they come and go with taste.
std::vector<std::string> tokens_of(std::string_view text) {
  std::vector<std::string> tokens;
  while (!text.empty()) {
    size_t length = 1;
    if (text.starts_with("//")) {
      length = text.find('\n');
    } else if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size()) + 2;
    } else if (is_in_word(text.front())) {
      length = std::ranges::find_if_not(text, is_in_word) - text.begin();
      const std::string_view word = text.substr(0, length);
      if (word != "const") tokens.emplace_back(is_fixed(word, tokens) ? word : "x");
    } else if (std::ispunct(static_cast<unsigned char>(text.front())) != 0 &&
               !text.starts_with('{') && !text.starts_with('}')) {
      tokens.emplace_back(1, text.front());
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return tokens;
}

std::set<size_t> runs_of(const std::string& text) {
  const std::vector<std::string> tokens = tokens_of(text);
  std::set<size_t> runs;
  for (size_t i = 0; i + run_length <= tokens.size(); i++) {
    runs.insert(std::hash<std::string>()(join_text(std::span(tokens).subspan(i, run_length), " ")));
  }
  return runs;
}

}  // namespace

Fingerprint::Fingerprint(const std::string& text, const std::string& skeleton)
    : runs_(runs_of(text)) {
  for (const size_t run : runs_of(skeleton)) runs_.erase(run);
}

int Fingerprint::likeness(const Fingerprint& other) const {
  if (runs_.size() > other.runs_.size()) return other.likeness(*this);
  if (runs_.size() < fewest_runs) return 0;
  const size_t shared =
      std::ranges::count_if(runs_, [&](size_t run) { return other.runs_.contains(run); });
  return static_cast<int>(100 * shared / runs_.size());
}

}  // namespace cortado::lab
