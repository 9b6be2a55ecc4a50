#include "services/lab/classroom/marking/answers_file.hpp"

#include <algorithm>
#include <utility>

#include "services/common/text.hpp"
#include "services/common/wording.hpp"
#include "services/lab/classroom/marking/answer_forms.hpp"
#include "services/lab/classroom/spelling.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

using Kind = Question::Kind;

constexpr std::string_view release_heading = "# Set by cortado ";
constexpr std::string_view student_heading = "# For the student ";

// "Left over" and "left_over" both mean left-over.
std::string canonical_key(std::string_view name) {
  return replaced(join_text(split_words(lower_case(with_plain_punctuation(name))), "-"), "_", "-");
}

// "#3" is a number.
std::string without_comment(std::string_view value) {
  for (size_t at = value.find('#', 1); at != std::string::npos; at = value.find('#', at + 1)) {
    const bool is_number = at + 1 < value.size() && value[at + 1] >= '0' && value[at + 1] <= '9';
    if (!is_number && (value[at - 1] == ' ' || value[at - 1] == '\t')) {
      return trimmed(value.substr(0, at));
    }
  }
  return trimmed(value);
}

class SheetReader {
 public:
  explicit SheetReader(const std::vector<Question>& questions) : questions_(questions) {}

  void read(const std::string& written) {
    line_number_++;
    const std::string line = as_utf8(written);
    const std::string plain = trimmed(with_plain_punctuation(line));
    if (plain.empty()) return;
    const Question* unanswered = std::exchange(unanswered_, nullptr);
    if (plain.starts_with('#')) return;
    if (line != written) complain("this is not UTF-8. Save the file again, as UTF-8");
    const size_t separator = line.find_first_of(":=");
    const Question* question =
        separator == std::string::npos ? nullptr : find(line.substr(0, separator));
    // An explanation may well mention a question that has been answered.
    if (prose_ != nullptr && (question == nullptr || sheet_.answers.contains(question->name))) {
      add_prose(line);
    } else if (question == nullptr && unanswered != nullptr &&
               plain.find(": ") == std::string::npos) {
      add_answer(*unanswered, without_comment(line));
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
    if (question.kind == Kind::Check) return;
    if (trimmed(with_plain_punctuation(value)).empty()) {
      unanswered_ = &question;
    } else if (!canonical_answer(question, value)) {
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
  const Question* prose_ = nullptr;       // the explanation that the next line may continue
  const Question* unanswered_ = nullptr;  // its answer may be on the next line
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

AnswersHeading read_heading(std::string_view text) {
  AnswersHeading heading;
  for (const std::string& line : split_lines(with_unix_line_ends(text))) {
    if (line.starts_with("# Lab ") && heading.title.empty()) {
      heading.title = trimmed(line.substr(line.find(':') + 1));
    } else if (line.starts_with(release_heading)) {
      heading.release =
          parse_version(trimmed(line.substr(release_heading.size()))).value_or(first_release);
    } else if (line.starts_with(student_heading)) {
      heading.student = trimmed(line.substr(student_heading.size()));
    }
  }
  return heading;
}

std::string write_answers(const Manifest& manifest, const Problem& problem, Version release,
                          const std::map<std::string, std::string>& answers,
                          const std::string& student) {
  std::string text = comment(format("Lab {}: {}", manifest.number, manifest.title));
  text += format("{}{}\n", release_heading, release.text());
  if (!student.empty()) text += format("{}{}\n", student_heading, student);
  if (!manifest.editable.empty()) {
    text +=
        comment(format("Hand in your {} with this file.", join_text(manifest.editable, " and ")));
  }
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
