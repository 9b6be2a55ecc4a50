#include "services/lab/classroom/marking/answer_forms.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <set>

#include "services/common/text.hpp"
#include "services/lab/classroom/spelling.hpp"

namespace cortado::lab {
namespace {

using Canonical = std::optional<std::string>;

constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";

std::string without(std::string_view text, std::string_view unwanted) {
  std::string result(text);
  std::erase_if(result, [&](char letter) { return unwanted.find(letter) != std::string::npos; });
  return result;
}

// A separator must be followed by three digits: "1,5" and "1, 2" are not 15 and 12.
std::optional<int64_t> read_grouped_digits(std::string text) {
  for (const char* separator : {"_", " "}) text = replaced(text, separator, ",");
  const std::vector<std::string> groups = split_text(text, ',');
  const auto is_whole = [](const std::string& group) { return group.size() == 3; };
  if (groups[0].empty() || !std::all_of(groups.begin() + 1, groups.end(), is_whole)) return {};
  return parse_number(without(text, ","));
}

// "1.5" of "1.5 KB". Three decimals are refused, since "1.024" is a thousand in many countries.
std::optional<int64_t> read_fraction(const std::string& text, int64_t scale) {
  constexpr double largest = 1e15;
  double value = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result read = std::from_chars(text.data(), end, value);
  if (read.ec != std::errc() || read.ptr != end || text.size() - text.find('.') == 4) return {};
  value *= static_cast<double>(scale);
  if (std::abs(value) > largest || value != std::floor(value)) return {};
  return static_cast<int64_t>(value);
}

std::optional<int64_t> scale_of(const std::string& unit) {
  static const std::map<std::string, int> shifts = {
      {"", 0},   {"b", 0},   {"byte", 0}, {"k", 10}, {"kb", 10}, {"kib", 10},
      {"m", 20}, {"mb", 20}, {"mib", 20}, {"g", 30}, {"gb", 30}, {"gib", 30},
  };
  const bool is_plural = unit.size() > 1 && unit.ends_with('s');
  const auto found = shifts.find(is_plural ? unit.substr(0, unit.size() - 1) : unit);
  if (found == shifts.end()) return {};
  return int64_t{1} << found->second;
}

// Hexadecimal digits are letters too, so only a space sets a unit apart from them.
size_t start_of_unit(std::string_view text) {
  return std::min(text.starts_with("0x") ? text.find(' ') : text.find_first_of(letters),
                  text.size());
}

std::optional<int64_t> read_number(std::string_view text) {
  // The stepper shows an offset in a frame as fp+24.
  for (const std::string_view prefix : {"fp", "+"}) {
    if (text.starts_with(prefix)) text.remove_prefix(prefix.size());
  }
  const std::string digits = trimmed(text.substr(0, start_of_unit(text)));
  const std::optional<int64_t> scale = scale_of(trimmed(text.substr(start_of_unit(text))));
  if (!scale) return {};
  if (digits.find('.') != std::string::npos) return read_fraction(digits, *scale);
  std::optional<int64_t> value = read_grouped_digits(digits);
  if (!value || __builtin_mul_overflow(*value, *scale, &*value)) return {};
  return value;
}

Canonical canonical_number(const std::string& text) {
  const std::optional<int64_t> value = read_number(text);
  return value ? Canonical(std::to_string(*value)) : std::nullopt;
}

// "in sweep 3", "Moves.java:42", "GC(2)", "[fp+24]" and "24 bytes above fp".
std::string bare_number(const std::string& text) {
  std::string rest = without_remarks(replaced(replaced(text, "gc(", "("), "above fp", ""));
  if (const size_t file = rest.find(".java:"); file != std::string::npos) {
    rest.erase(0, rest.find(':', file) + 1);
  }
  std::vector<std::string> words = split_words(without(rest, "#[]()"));
  std::erase_if(words, [](const std::string& word) {
    return is_noun(word) || word == "in" || word == "at" || word == "after";
  });
  return join_text(words, " ");
}

Canonical canonical_name(const std::string& text) {
  const std::string name = join_text(split_words(without(text, "()")), " ");
  return name.empty() ? std::nullopt : Canonical(name);
}

Canonical canonical_set(std::string text) {
  for (const char* separator : {",", ";"}) text = replaced(text, separator, " ");
  std::set<std::string> members;
  for (const std::string& word : split_words(without(text, "{}[]()"))) {
    if (word != "and" && word != "none") members.insert(canonical_number(word).value_or(word));
  }
  return join_text(std::vector(members.begin(), members.end()), ", ");
}

// The letter, the choice's words, or both.
Canonical canonical_choice(const Question& question, const std::string& text) {
  const auto bare = [](const std::string& words) {
    return join_text(split_words(without(lower_case(words), "().")), " ");
  };
  for (const Question::Choice& choice : question.choices) {
    for (const std::string& form :
         {choice.letter, choice.text, choice.letter + " " + choice.text}) {
      if (bare(text) == bare(form)) return choice.letter;
    }
  }
  return {};
}

}  // namespace

std::optional<std::string> canonical_answer(const Question& question, std::string_view text) {
  std::string plain = trimmed(without(lower_case(with_plain_punctuation(text)), "\"'`"));
  if (plain.ends_with('.')) plain.pop_back();
  switch (question.kind) {
    case Question::Kind::Number: return canonical_number(bare_number(plain));
    case Question::Kind::Set: return canonical_set(plain);
    case Question::Kind::Choice: return canonical_choice(question, plain);
    default: return canonical_name(plain);
  }
}

int64_t unit_of(std::string_view number) {
  const std::string bare = bare_number(lower_case(with_plain_punctuation(number)));
  return scale_of(trimmed(without(bare.substr(start_of_unit(bare)), "."))).value_or(1);
}

bool is_noun(const std::string& word) {
  static const std::set<std::string> nouns = {
      "array",  "bci",    "call",   "card",     "category",  "class",     "classes", "collection",
      "field",  "frame",  "line",   "local",    "lock",      "method",    "monitor", "nmethod",
      "object", "offset", "policy", "policies", "recompile", "safepoint", "site",    "slot",
      "step",   "sweep",  "thread", "tick",     "time",      "variable",  "word",    "seed"};
  return nouns.contains(word) ||
         (word.ends_with('s') && nouns.contains(word.substr(0, word.size() - 1)));
}

std::string without_remarks(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const size_t open = text.find('(');
    const size_t close = text.find(')', open);
    if (close == std::string_view::npos) break;
    result += text.substr(0, open);
    const std::string_view remark = text.substr(open, close + 1 - open);
    // "(1, 2)" is the answer itself, and "1 (or 2)" is two answers.
    const size_t last = result.find_last_not_of(' ');
    const bool follows_word = last != std::string::npos && result[last] != ',';
    if (!follows_word || remark.starts_with("(or ")) result += remark;
    text.remove_prefix(close + 1);
  }
  return result.append(text);
}

std::string_view describe_form(const Question& question) {
  switch (question.kind) {
    case Question::Kind::Number: return "a whole number, such as 1024, 0x400 or 1 KB";
    case Question::Kind::Name: return "a name";
    case Question::Kind::Set: return "a list with commas between its members, or none";
    case Question::Kind::Choice: return "one of the letters";
    case Question::Kind::Text: return "a few sentences, on as many lines as you like";
    default: return "nothing: cortado-lab check runs your program";
  }
}

}  // namespace cortado::lab
