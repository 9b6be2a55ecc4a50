#include "services/classroom/marking.hpp"

#include "services/classroom/answer_forms.hpp"
#include "services/classroom/answers_file.hpp"
#include "services/classroom/files.hpp"
#include "services/classroom/spelling.hpp"
#include "services/lab/error.hpp"
#include "services/launcher/text.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

Mark mark_answer(const Question& question, const std::string& given, const Solution& solution) {
  Mark mark{question, given};
  if (!mark.is_marked()) return mark;
  const Solution::Answer& answer = solution.answers.at(question.name);
  if (question.kind == Question::Kind::Check) {
    mark.is_right = answer.value == "true";
    mark.advice = trimmed(answer.reasoning + "\n" + solution.student_trouble);
  } else {
    mark.is_right = !given.empty() &&
                    canonical_answer(question, given) == canonical_answer(question, answer.value);
    mark.advice = given.empty() ? "No answer." : format("{} is not right.", quotation(given));
  }
  if (!question.hint.empty()) mark.advice += format("\nTry in the stepper: {}", question.hint);
  if (mark.is_right) mark.advice.clear();
  return mark;
}

}  // namespace

int64_t Marks::points() const {
  int64_t sum = 0;
  for (const Mark& mark : marks) sum += mark.points();
  return sum;
}

int64_t Marks::possible_points() const {
  int64_t sum = 0;
  for (const Mark& mark : marks) sum += mark.is_marked() ? mark.question.points : 0;
  return sum;
}

std::vector<Option> with_limit_options(std::vector<Option> own) {
  const Limits usual;
  own.push_back({"--timeout", "SECONDS",
                 format("The time for a student's code; {} unless given", usual.time.count())});
  own.push_back({"--memory", "MB", format("Its memory; {} unless given", usual.memory_megabytes)});
  return own;
}

Limits read_limits(const Invocation& invocation) {
  Limits limits;
  limits.time =
      std::chrono::seconds(invocation.number("--timeout", 1, 3600).value_or(limits.time.count()));
  limits.memory_megabytes =
      invocation.number("--memory", 128, 65'536).value_or(limits.memory_megabytes);
  return limits;
}

Assignment read_assignment(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / assignment_file_name;
  if (!is_file(file)) {
    throw Error(format("{} is not a lab's folder: it has no {}. cortado-lab start makes one.",
                       folder == "." ? "This" : folder.native(), assignment_file_name));
  }
  return parse_assignment(read_small_file(file), file);
}

Marks mark_folder(const Lab& lab, int64_t seed, const std::filesystem::path& folder,
                  const Limits& limits) {
  const std::string text = read_small_file(folder / answers_file_name);
  const Problem problem = lab.generate(seed);
  AnswerSheet sheet = read_answers(text, problem.questions);
  const Solution solution = lab.solve(problem, lab.edited_files(folder), limits);
  Marks marks{.complaints = sheet.complaints, .student_trouble = solution.student_trouble};
  for (const Question& question : problem.questions) {
    marks.marks.push_back(mark_answer(question, sheet.answers[question.name], solution));
  }
  return marks;
}

}  // namespace cortado::lab
