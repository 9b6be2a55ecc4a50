// `cortado-lab check` and `cortado-lab reveal`: a student's own marks, and the key.
#include <algorithm>
#include <utility>

#include "services/common/text.hpp"
#include "services/lab/classroom/drift.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/marking/answers_file.hpp"
#include "services/lab/classroom/marking/downloads.hpp"
#include "services/lab/classroom/marking/marking.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/subcommand.hpp"
#include "services/lab/common/words.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

const Option folder_option{"DIR", "", "The lab's folder; the current one unless given"};

void print_title(const Lab& lab, int64_t seed) {
  print(stdout, "Lab {}: {}, with seed {}.\n\n", lab.manifest().number, lab.manifest().title, seed);
}

void add_rows(Table& table, const Mark& mark) {
  if (mark.verdict == Mark::Verdict::Prose) {
    table.add(
        {"", mark.question.name, "", mark.given.empty() ? "Not written yet." : "Not marked."});
    return;
  }
  std::vector<std::string> row = {"", mark.question.name, ""};
  if (mark.is_marked()) {
    row = {mark.is_right() ? "ok" : "FAIL", mark.question.name,
           format("{}/{}", mark.points(), mark.question.points)};
  }
  if (mark.is_right()) table.add(row);
  for (const std::string& line : split_lines(mark.advice)) {
    row.push_back(line);
    table.add(std::exchange(row, {"", "", ""}));
  }
}

int check(const Invocation& invocation) {
  const fs::path folder = invocation.text("DIR").value_or(".");
  const Assignment assignment = read_assignment(folder);
  const Lab lab(assignment, folder);
  const Marks marks =
      mark_work(lab, assignment, KeyTrust::Trusted, read_work(folder), read_limits(invocation));

  print_title(lab, assignment.seed);
  Table table;
  for (const Mark& mark : marks.marks) add_rows(table, mark);
  write_text(stdout, printable(table.text()) + "\n");
  for (const std::string& complaint : marks.complaints) print(stdout, "{}\n", printable(complaint));
  const std::string drifted = marks.questions_with(Mark::Verdict::Drifted);
  if (!drifted.empty())
    print(stdout, "Left unmarked, and out of the total: {}.\n", printable(drifted));
  print(stdout, "{} of {} points.\n", marks.points(), marks.possible_points());
  return marks.points() == marks.possible_points() ? 0 : 1;
}

// What a student must know whose own answer differs from the one shown. Empty if that one is wrong.
std::string caution_for(const SetProblem& set, const Question& question) {
  if (set.has_digest(question)) {
    return set.has_kept_answer(question)
               ? ""
               : set.describe(Drift::Certain) + " This is the new one, and `check` takes both.\n";
  }
  const Drift drift = set.drift(question);
  if (drift == Drift::None) return "";
  return set.describe(drift) + " This is the new one, and no other is marked wrong.\n";
}

void print_answer(const Question& question, const Solution::Answer& answer,
                  const std::string& caution) {
  const bool is_check = question.kind == Question::Kind::Check;
  std::string value = is_check ? "as handed out, the program does not pass" : answer.value;
  if (is_check && answer.value == "true") value = "as handed out, the program passes";
  for (const Question::Choice& choice : question.choices) {
    if (choice.letter == answer.value) value += format(") {}", choice.text);
  }
  print(stdout, "# {}\n{}: {}\n    {}\n\n", question.prompt, question.name, value,
        replaced(caution + trimmed(answer.reasoning), "\n", "\n    "));
}

void print_explanation(const Question& question, const Explanation& explanation) {
  print(stdout, "# {}\n{}, a model answer:\n    {}\n    A point for each of these:\n",
        question.prompt, question.name, replaced(trimmed(explanation.model), "\n", "\n    "));
  for (const std::string& point : explanation.rubric) print(stdout, "    - {}\n", point);
  write_text(stdout, "\n");
}

// The lines between the two texts' common beginning and their common end.
void print_change(const std::string& name, const std::string& before, const std::string& after) {
  const std::vector<std::string> old_lines = split_lines(before);
  const std::vector<std::string> new_lines = split_lines(after);
  auto [old_line, new_line] = std::ranges::mismatch(old_lines, new_lines);
  const auto ends = std::mismatch(old_lines.rbegin(), std::reverse_iterator(old_line),
                                  new_lines.rbegin(), std::reverse_iterator(new_line));
  print(stdout, "The fix, at line {} of {}:\n", old_line - old_lines.begin() + 1, name);
  for (; old_line != ends.first.base(); ++old_line) print(stdout, "- {}\n", *old_line);
  for (; new_line != ends.second.base(); ++new_line) print(stdout, "+ {}\n", *new_line);
}

// The student's explanations have no key, so they stay. So does an answer that may have been right
// when the folder was set.
void apply(const Lab& lab, const SetProblem& set, const Assignment& assignment,
           const fs::path& folder) {
  const fs::path file = folder / answers_file_name;
  Problem problem = set.problem();
  problem.questions = set.questions_given();
  AnswerSheet sheet = read_answers(read_whole_file(file).value_or(""), problem.questions);
  for (const Question& question : problem.questions) {
    const Solution::Answer* answer = set.answer_today(question);
    if (answer == nullptr) continue;
    std::string& given = sheet.answers[question.name];
    const bool may_be_right = set.has_digest(question)
                                  ? !set.has_kept_answer(question) && set.fits_key(question, given)
                                  : set.drift(question) != Drift::None;
    if (given.empty() || !may_be_right) given = answer->value;
  }
  replace_keeping_copy(file, write_answers(lab.manifest(), problem, assignment.release,
                                           sheet.answers, assignment.student));
  for (const auto& [name, text] : set.solution().fix) replace_keeping_copy(folder / name, text);
}

int reveal(const Invocation& invocation) {
  const fs::path folder = invocation.text("DIR").value_or(".");
  const Assignment assignment = read_assignment(folder);
  const Lab lab(assignment, folder);
  if (!lab.has_solver()) {
    throw Error(
        "The answers come from the lab's solver, which your instructor has. `check` can still tell "
        "you whether yours are right.");
  }
  const SetProblem set(lab, assignment, {}, Limits());

  print_title(lab, assignment.seed);
  for (const Question& question : set.questions_given()) {
    if (const Solution::Answer* answer = set.answer_today(question)) {
      print_answer(question, *answer, caution_for(set, question));
    } else if (lab.manifest().explanations.contains(question.name)) {
      print_explanation(question, lab.manifest().explanations.at(question.name));
    } else if (question.kind != Question::Kind::Text) {
      print(stdout, "# {}\n    The lab no longer asks this.\n\n", question.prompt);
    }
  }
  Files originals = lab.program();
  for (const auto& [name, text] : set.solution().fix) print_change(name, originals[name], text);
  if (invocation.has("--apply")) apply(lab, set, assignment, folder);
  return 0;
}

const Registration check_registration({
    .name = "check",
    .help = "Mark the answers in a lab's folder",
    .options = with_limit_options({folder_option}),
    .run = check,
});

const Registration reveal_registration({
    .name = "reveal",
    .help = "Show a lab's answers, with their reasoning",
    .options = {folder_option,
                {"--apply", "",
                 "Also write them into the folder, and keep a copy of what was there"}},
    .run = reveal,
});

}  // namespace
}  // namespace cortado::lab
