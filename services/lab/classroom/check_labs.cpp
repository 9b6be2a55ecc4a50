// `cortado-lab check-labs` and `cortado-lab events`: for whoever writes a lab.
#include <algorithm>
#include <set>

#include "services/common/text.hpp"
#include "services/lab/classroom/lab.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/subcommand.hpp"
#include "services/lab/common/words.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

using Answers = std::map<std::string, std::string>;

constexpr int64_t usual_seeds = 5;
constexpr Limits patient{.time = std::chrono::minutes(2)};

void require(bool condition, const std::string& failure) {
  if (!condition) throw Error(failure);
}

Answers answers_of(const Solution& solution) {
  Answers answers;
  for (const auto& [name, answer] : solution.answers) answers[name] = answer.value;
  return answers;
}

bool fails_a_check(const Problem& problem, const Solution& solution) {
  return std::ranges::any_of(problem.questions, [&](const Question& question) {
    return question.kind == Question::Kind::Check &&
           solution.answers.at(question.name).value != "true";
  });
}

// The other JDK has to be chosen when a process starts. What it prints ends with a status.
std::string answers_on(const std::string& java_home, const std::string& lab, int64_t seeds) {
  const Ending ending =
      run_limited({.command = {std::filesystem::read_symlink("/proc/self/exe"), "check-labs",
                               "--show", "--seeds", std::to_string(seeds), lab},
                   .environment = {"JAVA_HOME=" + java_home}},
                  {.time = std::chrono::hours(1)});
  require(ending.status == 0, format("on {}: {}{}", java_home, ending.output, ending.errors));
  return ending.output;
}

class LabCheck {
 public:
  LabCheck(const std::string& name, bool is_showing) : lab_(name), is_showing_(is_showing) {}

  void try_seed(int64_t seed) {
    const Problem problem = lab_.generate(seed);
    const Solution solution = lab_.solve(problem, {}, patient);
    const Answers answers = answers_of(solution);
    record(problem, solution);

    // Among many seeds, two may agree by chance.
    const auto [twin, is_new] = seed_of_answers_.emplace(answers, seed);
    require(is_new || seed > usual_seeds, format("seeds {} and {} agree", twin->second, seed));
    const Problem again = lab_.generate(seed);
    require(again.facts == problem.facts && answers_of(lab_.solve(again, {}, patient)) == answers,
            format("seed {} gives other facts or answers each time", seed));
    require(fails_a_check(problem, solution) != solution.fix.empty(),
            "a check must fail as handed out just if there is a fix");
    require(
        solution.fix.empty() || !fails_a_check(problem, lab_.solve(problem, solution.fix, patient)),
        format("the fix for seed {} does not pass", seed));
  }

  // Whether `shown`, as --show prints it, has our answers in their order.
  bool agrees_with(const std::string& shown) const {
    size_t at = 0;
    return std::ranges::all_of(answer_lines_, [&](const std::string& line) {
      return (at = shown.find(line, at)) != std::string::npos;
    });
  }

  // What makes a lab weaker, but not wrong.
  std::set<std::string> notes(int64_t seeds) const {
    std::set<std::string> all = notes_;
    for (const auto& [name, values] : values_) {
      if (values.size() > 1 || seeds < usual_seeds) continue;
      all.insert(format("{} has the same answer for all {} seeds", name, seeds));
    }
    return all;
  }

 private:
  void record(const Problem& problem, const Solution& solution) {
    std::string shown = format("seed {}: {}\n", problem.seed, join_text(problem.facts, " "));
    for (const Question& question : problem.questions) {
      if (question.kind == Question::Kind::Text) {
        if (lab_.manifest().explanations.contains(question.name)) continue;
        notes_.insert(question.name + " has no model answer and rubric in lab.json");
        continue;
      }
      const Solution::Answer& answer = solution.answers.at(question.name);
      if (question.hint.empty()) notes_.insert(question.name + " has no hint");
      if (question.kind != Question::Kind::Check) values_[question.name].insert(answer.value);
      shown += answer_lines_.emplace_back(format("  {} = {}\n", question.name, answer.value));
      shown += format("    {}\n", answer.reasoning);
    }
    if (is_showing_) write_text(stdout, printable(shown));
  }

  const Lab lab_;
  const bool is_showing_;
  std::map<Answers, int64_t> seed_of_answers_;
  std::map<std::string, std::set<std::string>> values_;
  std::vector<std::string> answer_lines_;
  std::set<std::string> notes_;
};

void check_lab(const std::string& name, const Invocation& invocation) {
  const int64_t seeds = invocation.number("--seeds", 1, 10'000).value_or(usual_seeds);
  LabCheck check(name, invocation.has("--show"));
  for (int64_t seed = 1; seed <= seeds; seed++) check.try_seed(seed);
  if (const auto other = invocation.text("--also-on")) {
    require(check.agrees_with(answers_on(std::filesystem::absolute(*other), find_lab(name), seeds)),
            format("its answers differ on {}. Compare them with --show", *other));
  }
  print(stdout, "ok      {}\n", printable(name));
  for (const std::string& note : check.notes(seeds))
    print(stdout, "          {}\n", printable(note));
}

int check_labs(const Invocation& invocation) {
  std::vector<std::string> names;
  for (const Manifest& lab : stock_labs()) names.push_back(lab.name);
  int status = 0;
  for (const std::string& name : invocation.has("LAB") ? invocation.values.at("LAB") : names) {
    try {
      check_lab(name, invocation);
    } catch (const Error& error) {
      print(stdout, "FAILED  {}: {}\n", printable(name), printable(error.what()));
      status = 1;
    }
  }
  return status;
}

int list_events(const Invocation& /*invocation*/) {
  constexpr struct {
    const char *name, *help, *fields;
  } events[] = {
#define FIELD(type, name) " " #name ":" #type
#define RAW(...)
#define RECORD(...)
#define EVENT(name, tags, level, help, line, fields) {#name, help, "" fields},
#include "vm/base/tables/events.def"
#undef EVENT
#undef RECORD
#undef RAW
#undef FIELD
  };
  for (const auto& event : events) {
    print(stdout, "{}: {}\n   {}\n", event.name, event.help, event.fields);
  }
  return 0;
}

const Registration check_registration({
    .name = "check-labs",
    .help = "Test a lab's generator and solver",
    .options = {{"LAB", "", "Labs, by name or path; all the stock labs unless given", false, true},
                {"--seeds", "N", "How many seeds to try; 5 unless given"},
                {"--show", "", "Print the answers"},
                {"--also-on", "JAVA_HOME", "Repeat each seed on another JDK"}},
    .run = check_labs,
});

const Registration events_registration(
    {.name = "events",
     .help = "List the events that a solver can read, with their fields",
     .run = list_events});

}  // namespace
}  // namespace cortado::lab
