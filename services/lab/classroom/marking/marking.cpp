#include "services/lab/classroom/marking/marking.hpp"

#include <utility>

#include "services/common/text.hpp"
#include "services/common/wording.hpp"
#include "services/lab/classroom/drift.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/marking/answers_file.hpp"
#include "services/lab/classroom/marking/readings.hpp"
#include "services/lab/classroom/spelling.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"

namespace cortado::lab {
namespace {

using Verdict = Mark::Verdict;

Verdict judge(const SetProblem& set, KeyTrust trust, const Question& question,
              const std::string& given) {
  if (question.kind == Question::Kind::Text) return Verdict::Prose;
  const bool is_right_today = set.is_right_today(question, given);
  // The student may have stepped through the run before an upgrade or after it, so both count.
  if (trust == KeyTrust::Trusted && set.has_digest(question)) {
    return is_right_today || set.fits_key(question, given) ? Verdict::Right : Verdict::Wrong;
  }

  const Drift drift = set.drift(question);
  if (drift == Drift::Certain) return Verdict::Drifted;
  if (is_right_today) return Verdict::Right;
  const bool is_attempted = !given.empty() || question.kind == Question::Kind::Check;
  if (drift == Drift::Possible && is_attempted) return Verdict::Drifted;
  if (set.fits_key(question, given) || set.is_missing_from_key(question)) return Verdict::Disputed;
  return Verdict::Wrong;
}

std::string advice_for(const Mark& mark, const SetProblem& set) {
  const Question& question = mark.question;
  if (mark.verdict == Verdict::Drifted && !set.lab().has_solver()) {
    return "Not marked here. It needs the lab's solver, which your instructor has.";
  }
  if (mark.verdict == Verdict::Drifted) return "Not marked. " + set.describe(set.drift(question));
  if (mark.verdict == Verdict::Disputed) return "Not marked. The folder and the lab disagree.";
  if (mark.verdict != Verdict::Wrong) return "";
  std::string advice =
      mark.given.empty() ? "No answer." : format("{} is not right.", quotation(mark.given));
  if (!mark.near_miss.empty())
    advice = format("{} is close. {}", quotation(mark.given), mark.near_miss);
  if (question.kind == Question::Kind::Check) {
    const Solution& solution = set.solution();
    advice =
        trimmed(solution.answers.at(question.name).reasoning + "\n" + solution.student_trouble);
  }
  if (!question.hint.empty()) advice += format("\nTry in the stepper: {}", question.hint);
  return advice;
}

Files folder_for(const Lab& lab, const Problem& problem, const Assignment& assignment) {
  Files files = lab.program();
  files.merge(lab.pictures());
  files["handout.md"] = lab.handout(problem);
  files[answers_file_name] =
      write_answers(lab.manifest(), problem, assignment.release, {}, assignment.student);
  files[assignment_file_name] = write_assignment(assignment);
  files["cortado.jar"] = read_small_file(cortado_jar());
  return files;
}

}  // namespace

int64_t Marks::points() const {
  int64_t sum = 0;
  for (const Mark& mark : marks) sum += mark.points();
  return sum;
}

int64_t Marks::possible_points() const {
  int64_t sum = 0;
  for (const Mark& mark : marks) sum += mark.possible_points();
  return sum;
}

std::string Marks::questions_with(Verdict verdict) const {
  std::vector<std::string> names;
  int64_t sum = 0;
  for (const Mark& mark : marks) {
    if (mark.verdict != verdict) continue;
    names.push_back(mark.question.name);
    sum += mark.question.points;
  }
  if (names.empty()) return "";
  return format("{} ({})", join_text(names, ", "), counted(sum, "point"));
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

Files files_to_hand_out(const Lab& lab, Assignment assignment) {
  Problem problem = lab.generate(assignment.seed);
  problem.vm_seed = assignment.vm_seed;
  assignment.key = make_key(problem, lab.solve(problem, {}, Limits()));
  if (!lab.is_stock()) assignment.kit = lab.kit(assignment.seed, assignment.seed);
  return folder_for(lab, problem, assignment);
}

// The folder knows only the seed of its runs, and goes by a name under which no solver is found.
Files files_without_answers(const Lab& lab, Assignment assignment) {
  const Problem problem = lab.generate(assignment.seed);
  assignment.seed = std::exchange(assignment.vm_seed, std::nullopt).value();
  assignment.kit = lab.kit(problem.seed, assignment.seed);
  assignment.lab = lab.manifest().name + " (marked on the class server)";
  return folder_for(lab, problem, assignment);
}

Marks mark_work(const Lab& lab, const Assignment& assignment, KeyTrust trust, const Files& work,
                const Limits& limits) {
  if (!work.contains(answers_file_name)) throw Error(format("There is no {}.", answers_file_name));
  const std::string& text = work.at(answers_file_name);
  const SetProblem set(lab, assignment, lab.edited_among(work), limits);
  const std::vector<Question>& questions =
      trust == KeyTrust::Trusted ? set.questions_given() : set.problem().questions;
  AnswerSheet sheet = read_answers(text, questions);
  Marks marks{.complaints = sheet.complaints, .student_trouble = set.solution().student_trouble};
  for (const Question& question : questions) {
    Mark mark{question, sheet.answers[question.name]};
    mark.verdict = judge(set, trust, question, mark.given);
    const Solution::Answer* right = set.answer_today(question);
    if (mark.verdict == Verdict::Wrong && !mark.given.empty() && right != nullptr) {
      mark.near_miss = near_miss(question, mark.given, *right, lab.program());
    }
    mark.advice = advice_for(mark, set);
    marks.marks.push_back(mark);
  }
  return marks;
}

}  // namespace cortado::lab
