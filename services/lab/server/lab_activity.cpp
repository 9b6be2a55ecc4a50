// A lab on the server. The form's fields become an answers.txt, which is marked as `check` does it.
#include <algorithm>
#include <mutex>

#include "services/common/text.hpp"
#include "services/lab/classroom/markdown.hpp"
#include "services/lab/classroom/marking/answer_forms.hpp"
#include "services/lab/classroom/marking/answers_file.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/server/activity.hpp"
#include "vm/base/format.hpp"

namespace cortado::server {
namespace {

using lab::Files;
using Kind = lab::Question::Kind;

std::string typed_answer(const Attempt& attempt, const lab::Question& question) {
  const auto found = attempt.work.find("answer:" + question.name);
  return found == attempt.work.end() || question.kind == Kind::Check ? "" : trimmed(found->second);
}

bool is_unreadable(const lab::Question& question, const std::string& typed,
                   const std::string& as_read) {
  return question.kind != Kind::Text && !typed.empty() && as_read.empty();
}

class LabActivity final : public Activity {
 public:
  explicit LabActivity(const std::string& name_or_path)
      : source_(name_or_path), lab_(name_or_path) {}

  std::string name() const override { return lab_.manifest().name; }
  std::string title() const override { return lab_.manifest().title; }
  std::map<std::string, lab::Explanation> explanations() const override {
    return lab_.manifest().explanations;
  }

  Json describe(const Attempt& attempt) const override {
    const lab::Problem problem = problem_of(attempt);
    const Files editable = lab_.edited_among(lab_.program());
    Files fixed = lab_.program();
    std::erase_if(fixed, [&](const auto& file) { return editable.contains(file.first); });
    Json description = {{"handout", lab::markdown_to_html(lab_.handout(problem), lab_.pictures())},
                        {"facts", problem.facts},
                        {"files", editable},
                        {"fixed_files", fixed}};
    for (const lab::LabRun& run : problem.runs) {
      description["runs"].push_back({{"name", run.name}, {"about", run.about}});
    }
    for (const lab::Question& question : problem.questions) {
      Json& each = description["questions"].emplace_back(lab::question_json(question));
      each["form"] = lab::describe_form(question);
    }
    return description;
  }

  lab::RunOptions prepare(const Attempt& attempt, const std::string& run_name) const override {
    const lab::Problem problem = problem_of(attempt);
    const auto run = std::ranges::find(problem.runs, run_name, &lab::LabRun::name);
    if (run == problem.runs.end()) throw lab::Error(format("This lab has no run '{}'.", run_name));
    const lab::Compiled program = lab_.compile_for(*run, edited(attempt), attempt.limits);
    if (!program.folder) throw lab::Error(program.errors);
    std::vector<std::string> words = lab_.vm_arguments(*run, "classes");
    // The stepper would turn tracking on, and this has to be the very run that is marked.
    words.insert(words.begin(), "-XX:NativeMemoryTracking=off");
    return {.seed = attempt.vm_seed,
            .vm_arguments = words,
            .title = format("{} ({})", name(), run->name),
            .job = lab::Job{.files = program.files()}};
  }

  Files folder(const Attempt& attempt) const override {
    Files files = files_of(attempt);
    files.merge(attempt.is_secret ? lab::files_without_answers(lab_, assignment(attempt))
                                  : lab::files_to_hand_out(lab_, assignment(attempt)));
    return files;
  }

  lab::Marks mark(const Attempt& attempt) const override {
    lab::Marks marks = lab::mark_work(lab_, assignment(attempt), lab::KeyTrust::Trusted,
                                      files_of(attempt), attempt.limits);
    // The form has no line numbers, so what could not be read is said at its question.
    marks.complaints.clear();
    for (lab::Mark& mark : marks.marks) {
      const std::string typed = typed_answer(attempt, mark.question);
      if (is_unreadable(mark.question, typed, mark.given))
        mark.advice = format("This cannot be read. Write {}.", lab::describe_form(mark.question));
      if (!typed.empty()) mark.given = typed;
    }
    return marks;
  }

  std::vector<lab::Question> find_unreadable(const Attempt& attempt) const override {
    std::vector<lab::Question> questions = problem_of(attempt).questions;
    lab::AnswerSheet sheet =
        lab::read_answers(files_of(attempt)[lab::answers_file_name], questions);
    std::erase_if(questions, [&](const lab::Question& question) {
      return !is_unreadable(question, typed_answer(attempt, question),
                            sheet.answers[question.name]);
    });
    return questions;
  }

  Json reveal(const Attempt& attempt) const override {
    const lab::Solution solution = lab_.solve(problem_of(attempt), {}, attempt.limits);
    Json answers = Json::object();
    for (const auto& [question, answer] : solution.answers) {
      answers[question] = {{"value", answer.value}, {"reasoning", answer.reasoning}};
    }
    for (const auto& [question, explanation] : explanations()) {
      answers[question] = {{"value", explanation.model}, {"rubric", explanation.rubric}};
    }
    return {{"answers", answers}, {"files", solution.fix}};
  }

 private:
  lab::Assignment assignment(const Attempt& attempt) const {
    return {
        .lab = source_,
        .seed = attempt.seed,
        .student = attempt.student,
        .release = lab::this_release(),
        .vm_seed = attempt.vm_seed != attempt.seed ? std::optional(attempt.vm_seed) : std::nullopt};
  }

  // Each page and each run needs it, and the generator is a program.
  lab::Problem problem_of(const Attempt& attempt) const {
    std::unique_lock lock(mutex_);
    if (!problems_.contains(attempt.seed)) {
      lock.unlock();
      lab::Problem problem = lab_.generate(attempt.seed);
      problem.vm_seed = attempt.vm_seed;
      lock.lock();
      problems_.emplace(attempt.seed, std::move(problem));
    }
    return problems_.at(attempt.seed);
  }

  Files edited(const Attempt& attempt) const {
    return lab_.edited_among(part_of(attempt.work, "file:"));
  }

  Files files_of(const Attempt& attempt) const {
    const lab::Problem problem = problem_of(attempt);
    Files answers = part_of(attempt.work, "answer:");
    // A second line could be taken for the answer to another question.
    for (auto& [question, text] : answers)
      text = join_text(split_words(replaced(text, "\n", " ")), " ");
    Files files = edited(attempt);
    files[lab::answers_file_name] =
        lab::write_answers(lab_.manifest(), problem, lab::this_release(), answers, attempt.student);
    return files;
  }

  const std::string source_;
  const lab::Lab lab_;
  mutable std::mutex mutex_;
  mutable std::map<int64_t, lab::Problem> problems_;
};

}  // namespace

std::unique_ptr<Activity> make_lab(const std::string& name_or_path) {
  return std::make_unique<LabActivity>(name_or_path);
}

}  // namespace cortado::server
