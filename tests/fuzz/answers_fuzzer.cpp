// A student's answers.txt. Whatever is read must be an answer that marking can compare.
//
// Instrument: services/lab/classroom/marking/answers_file.cpp
// Instrument: services/lab/classroom/marking/answer_forms.cpp
// Instrument: services/lab/classroom/spelling.cpp services/lab/classroom/version.cpp
// Instrument: services/lab/common/words.cpp services/common/text.cpp
#include "services/lab/classroom/marking/answer_forms.hpp"
#include "services/lab/classroom/marking/answers_file.hpp"
#include "services/lab/common/error.hpp"
#include "tests/fuzz/fuzz_target.hpp"
#include "vm/base/check.hpp"

void cortado::fuzz(std::string_view input) {
  using Kind = lab::Question::Kind;
  static const std::vector<lab::Question> questions = {
      {.name = "left-over", .kind = Kind::Number},
      {.name = "owner", .kind = Kind::Name},
      {.name = "refills", .kind = Kind::Set},
      {.name = "cause", .kind = Kind::Choice, .choices = {{"a", "A leak"}, {"b", "A race"}}},
      {.name = "why", .kind = Kind::Text},
      {.name = "fixed", .kind = Kind::Check},
  };
  try {
    const lab::AnswerSheet sheet = lab::read_answers(input, questions);
    for (const lab::Question& question : questions) {
      const auto answer = sheet.answers.find(question.name);
      if (answer == sheet.answers.end() || question.kind == Kind::Text) continue;
      check(lab::canonical_answer(question, answer->second).has_value(), "an answer has no form");
    }
  } catch (const lab::Error&) {
    // A refusal is fine.
  }
}
