#include "services/lab/classroom/marking/answers_file.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "services/common/wording.hpp"
#include "services/lab/classroom/marking/answer_forms.hpp"
#include "services/lab/classroom/spelling.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

using Kind = Question::Kind;

constexpr std::string_view release_heading = "# Set by cortado ";

// "Left over" and "left_over" both mean left-over.
std::string canonical_key(std::string_view name) {
  return replaced(join_text(split_words(lower_case(with_plain_punctuation(name))), "-"), "_", "-");
}

std::string without_comment(std::string_view value) {
  return trimmed(value.substr(0, std::min(value.find(" #"), value.find("\t#"))));
}

class SheetReader {
 public:
  explicit SheetReader(const std::vector<Question>& questions) : questions_(questions) {}

  void read(const std::string& line) {
    line_number_++;
    const std::string plain = trimmed(with_plain_punctuation(line));
    if (plain.empty() || plain.starts_with('#')) return;
    const size_t separator = line.find_first_of(":=");
    const Question* question =
        separator == std::string::npos ? nullptr : find(line.substr(0, separator));
    // An explanation may well mention a question that has been answered.
    if (prose_ != nullptr && (question == nullptr || sheet_.answers.contains(question->name))) {
      add_prose(line);
    } else if (question == nullptr) {
      complain(format("{} does not begin with a question's name and a colon", quotation(plain)));
    } else {
      prose_ = question->kind == Kind::Text ? question : nullptr;
      const std::string value = line.substr(separator + 1);
      prose_ != nullptr ? add_prose(value) : add_answer(*question, without_comment(value));
    }
  }

  const AnswerSheet& sheet() const { return sheet_; }

 private:
  const Question* find(const std::string& name) const {
    const auto found = std::ranges::find(questions_, canonical_key(name), [](const Question& each) {
      return canonical_key(each.name);
    });
    return found == questions_.end() ? nullptr : &*found;
  }

  void add_prose(const std::string& line) {
    if (trimmed(line).empty()) return;
    std::string& prose = sheet_.answers[prose_->name];
    prose += (prose.empty() ? "" : "\n") + trimmed(line);
  }

  void add_answer(const Question& question, const std::string& value) {
    if (trimmed(with_plain_punctuation(value)).empty() || question.kind == Kind::Check) return;
    if (!canonical_answer(question, value)) {
      complain(
          format("{} wants {}, not {}", question.name, describe_form(question), quotation(value)));
    } else if (!sheet_.answers.emplace(question.name, value).second) {
      complain(format("{} has been answered already, and the first answer counts", question.name));
    }
  }

  void complain(const std::string& complaint) {
    constexpr size_t most = 20;
    if (sheet_.complaints.size() == most) return;
    sheet_.complaints.push_back(
        format("{}, line {}: {}.", answers_file_name, line_number_, complaint));
  }

  const std::vector<Question>& questions_;
  AnswerSheet sheet_;
  const Question* prose_ = nullptr;  // the explanation that the next line may continue
  int line_number_ = 0;
};

std::string comment(std::string_view text) {
  std::string result;
  for (const std::string& line : split_lines(text)) result += format("# {}\n", line);
  return result;
}

std::string describe(const Question& question) {
  const std::string worth = question.kind == Kind::Text ? "for your instructor to read"
                                                        : counted(question.points, "point");
  std::string text = format("{} ({})\n", question.prompt, worth);
  for (const Question::Choice& choice : question.choices) {
    text += format("  {}) {}\n", choice.letter, choice.text);
  }
  return text + format("Write {}.", describe_form(question));
}

}  // namespace

AnswerSheet read_answers(std::string_view text, const std::vector<Question>& questions) {
  require_plain_text(text, answers_file_name);
  SheetReader reader(questions);
  for (const std::string& line : split_lines(with_unix_line_ends(text))) reader.read(line);
  return reader.sheet();
}

Version release_of_answers(std::string_view text) {
  for (const std::string& line : split_lines(with_unix_line_ends(text))) {
    if (!line.starts_with(release_heading)) continue;
    return parse_version(trimmed(line.substr(release_heading.size()))).value_or(first_release);
  }
  return first_release;
}

std::string write_answers(const Manifest& manifest, const Problem& problem, Version release,
                          const std::map<std::string, std::string>& answers) {
  std::string text = comment(format("Lab {}: {}", manifest.number, manifest.title));
  text += format("{}{}\n", release_heading, release.text());
  text += comment("Write each answer after its colon.") + "#\n";
  for (const std::string& fact : problem.facts) text += comment(fact);
  for (const Question& question : problem.questions) {
    text += "\n" + comment(describe(question));
    if (question.kind == Kind::Check) continue;
    const auto answer = answers.find(question.name);
    text += format("{}: {}\n", question.name, answer == answers.end() ? "" : answer->second);
  }
  return text;
}

}  // namespace cortado::lab
