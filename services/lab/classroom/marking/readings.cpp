#include "services/lab/classroom/marking/readings.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <set>

#include "services/common/text.hpp"
#include "services/lab/classroom/marking/answer_forms.hpp"
#include "services/lab/classroom/spelling.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

using Kind = Question::Kind;
using Words = std::vector<std::string>;

bool is_in_name(unsigned char letter) { return isalnum(letter) != 0 || letter == '_'; }

// The names that a lab's program declares, in lower case. A rough look at the text is enough.
class Vocabulary {
 public:
  explicit Vocabulary(const Files& program) {
    for (const auto& file : program) {
      for (const std::string& line : split_lines(lower_case(file.second))) {
        const std::string code = trimmed(line.substr(0, line.find("//")));
        if (!code.starts_with('*') && !code.starts_with("/*")) read(code);
      }
    }
  }

  const std::set<std::string>& classes() const { return classes_; }
  size_t declarations_of(const std::string& name) const { return declared_.count(name); }

 private:
  // A declared name follows a type: `int sum(`, `Map<K, V> queries =`.
  void read(const std::string& code) {
    const Words words = split_words(code);
    for (size_t i = 1; i < words.size(); i++) {
      const std::string& before = words[i - 1];
      const std::string name(words[i].begin(), std::ranges::find_if_not(words[i], is_in_name));
      const bool is_type = (is_in_name(before.back()) || before.back() == ']' ||
                            (before.back() == '>' && before.size() > 2)) &&
                           before != "return" && before != "new" && before != "else";
      if (before == "class" || before == "interface" || before == "record" || before == "enum") {
        classes_.insert(name);
      } else if (is_type && !words[i].starts_with(name + ".")) {
        declared_.insert(name);
      }
    }
  }

  std::set<std::string> classes_;
  std::multiset<std::string> declared_;
};

std::string last_part(const std::string& name) { return name.substr(name.rfind('.') + 1); }

// A name is one member, which may have spaces in it.
Words members_of(const Question& question, const std::string& text) {
  const std::string canonical = canonical_answer(question, text).value_or("");
  return question.kind == Kind::Set ? split_words(replaced(canonical, ",", " ")) : Words{canonical};
}

// "thread t4", "the Class category" and "arrays 1, 4". A noun may also be the answer itself.
Words without_nouns(const Question& question, const std::string& text) {
  Words words = split_words(replaced(text, ",", " , "));
  std::erase(words, "the");
  const bool has_other_word = !std::ranges::all_of(words, is_noun);
  const bool is_one_name = question.kind == Kind::Name;
  Words results;
  for (size_t i = 0; is_one_name && words.size() > 1 && i < words.size(); i++) {
    if (!is_noun(words[i]) || (!has_other_word && words[i] != "category")) continue;
    Words rest = words;
    rest.erase(rest.begin() + static_cast<ptrdiff_t>(i));
    results.push_back(join_text(rest, " "));
  }
  if (!is_one_name && has_other_word) std::erase_if(words, is_noun);
  results.push_back(join_text(words, " "));
  return results;
}

// With the class left out, and with it put in wherever the name alone leaves no doubt.
Words requalified(const Question& question, const std::string& text, const Vocabulary& vocabulary) {
  const Words members = members_of(question, text);
  const auto each = [&](auto change) {
    Words changed(members.size());
    std::ranges::transform(members, changed.begin(), change);
    return join_text(changed, ", ");
  };
  Words results = {each([&](const std::string& member) {
    const std::string owner = member.substr(0, member.rfind('.'));
    const bool is_known =
        vocabulary.classes().contains(last_part(owner)) || owner.starts_with("java.");
    return is_known ? last_part(member) : member;
  })};
  for (const std::string& owner : vocabulary.classes()) {
    results.push_back(each([&](const std::string& member) {
      return vocabulary.declarations_of(member) == 1 ? format("{}.{}", owner, member) : member;
    }));
  }
  return results;
}

std::string near_number(const std::string& given, int64_t value, int64_t right) {
  const auto is_within = [&](double guess, double margin) {
    return std::abs(guess - static_cast<double>(right)) < margin;
  };
  const auto number = static_cast<double>(value);
  if (value == 0 || right == 0) return "";
  if (const int64_t unit = unit_of(given);
      unit > 1 && is_within(number, static_cast<double>(unit))) {
    return "It is rounded, and the question wants the exact number of bytes.";
  }
  for (const auto& [name, unit] : {std::pair("KB", 1024.0), std::pair("MB", 1024.0 * 1024)}) {
    // Like the stepper, nobody rounds to a single digit.
    if (!is_within(number * unit, std::abs(value) < 10 ? 1 : unit)) continue;
    return format("That is the figure in {}, and the question wants bytes.", name);
  }
  if (is_within(-number, 1)) return "Its sign is wrong.";
  if (is_within(number, std::abs(number) / 100)) return "It is within 1%, but must be exact.";
  return "";
}

std::string near_set(const Words& given, const Words& right) {
  Words extra;
  Words missing;
  std::ranges::set_difference(given, right, std::back_inserter(extra));
  std::ranges::set_difference(right, given, std::back_inserter(missing));
  if (given.empty() || right.empty() || extra.size() + missing.size() != 1) return "";
  if (extra.empty()) return "All of these belong, but one more does.";
  return format("{} does not belong, and the others are right.", quotation(extra[0]));
}

std::string near_name(const std::string& given, const std::string& right,
                      const Vocabulary& vocabulary) {
  if (given.empty()) return "";
  if (last_part(given) == last_part(right)) return "The name is right. Say which class it is in.";
  // t1 is no misspelling of t2, and neither is one of the program's names of another.
  constexpr size_t shortest = 5;
  const bool may_be_slip = given.size() >= shortest && std::ranges::none_of(given, isdigit) &&
                           vocabulary.declarations_of(last_part(given)) == 0 &&
                           !vocabulary.classes().contains(given);
  const Words candidates = {right, last_part(right)};
  return may_be_slip && !nearest_word(given, candidates).empty() ? "Look at its spelling." : "";
}

}  // namespace

Words readings_of(const Question& question, const std::string& given, const Files& program) {
  constexpr size_t longest = 1000;
  Words readings = {given};
  if (given.size() > longest || (question.kind != Kind::Name && question.kind != Kind::Set)) {
    return readings;
  }
  std::string plain = without_remarks(lower_case(with_plain_punctuation(given)));
  plain = replaced(replaced(replaced(plain, "::", "."), "/", "."), "#", " ");
  const Vocabulary vocabulary(program);
  for (const std::string& text : without_nouns(question, plain)) {
    readings.push_back(text);
    const Words more = requalified(question, text, vocabulary);
    readings.insert(readings.end(), more.begin(), more.end());
  }
  // An empty reading would be the empty set, which has to be written.
  std::erase(readings, "");
  return readings;
}

std::string near_miss(const Question& question, const std::string& given,
                      const Solution::Answer& right, const Files& program) {
  const Words readings = readings_of(question, given, program);
  for (const auto& [value, hint] : right.near_misses) {
    for (const std::string& reading : readings) {
      if (canonical_answer(question, reading) == canonical_answer(question, value)) return hint;
    }
  }
  Words wanted = members_of(question, right.value);
  std::ranges::sort(wanted);
  for (const std::string& reading : readings) {
    Words members = members_of(question, reading);
    std::ranges::sort(members);
    std::string hint;
    if (question.kind == Kind::Set) hint = near_set(members, wanted);
    if (question.kind == Kind::Name) hint = near_name(members[0], wanted[0], Vocabulary(program));
    if (question.kind == Kind::Number) {
      hint = near_number(given, parse_number(members[0]).value_or(0),
                         parse_number(wanted[0]).value_or(0));
    }
    if (!hint.empty()) return hint;
  }
  return "";
}

}  // namespace cortado::lab
