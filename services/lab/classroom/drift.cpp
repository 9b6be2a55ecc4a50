#include "services/lab/classroom/drift.hpp"

#include <algorithm>

#include "services/lab/classroom/hash.hpp"
#include "services/lab/classroom/marking/answer_forms.hpp"
#include "services/lab/classroom/marking/readings.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

bool has_flag(const LabRun& run, std::string_view flag) {
  return std::ranges::count(run.flags, flag) > 0;
}

bool compiles(const Lab& /*lab*/, const Problem& problem) {
  return std::ranges::any_of(problem.runs, [](const LabRun& run) {
    return !has_flag(run, "-Xint") || has_flag(run, "-Xmixed") || has_flag(run, "-Xcomp") ||
           has_flag(run, "-XX:+UseCompiler");
  });
}

bool has_threads(const Lab& lab, const Problem& /*problem*/) {
  return lab.mentions({"Thread", "java.util.concurrent", "parallel", "Timer"});
}

// The library takes its random numbers from the clock.
bool reads_clock(const Lab& lab, const Problem& /*problem*/) {
  return lab.mentions({"tick", "Time", "java.time", "Random", "random"});
}

bool measures_vm_memory(const Lab& lab, const Problem& /*problem*/) {
  return lab.mentions({"NativeMemory", "NMT", "Metaspace"});
}

// What docs/teach/writing-labs.md advises against.
bool sees_start_up(const Lab& lab, const Problem& problem) {
  const auto counts_jdk_code = [](const LabRun& run) {
    return !has_flag(run, "-XX:+FreeJdkCode") || has_flag(run, "-XX:-FreeJdkCode");
  };
  return std::ranges::any_of(problem.runs, counts_jdk_code) || lab.mentions({"identityHashCode"}) ||
         (lab.mentions({"events", "Memory()"}) && !lab.mentions({"markStart"}));
}

struct VmChange {
  Version release;
  // It had better say yes too often: that only leaves a wrong answer for the instructor to read.
  bool (*may_affect)(const Lab& lab, const Problem& problem);
};

// A release that changes what seeded runs do gets a row for each kind of lab that could notice.
constexpr VmChange vm_changes[] = {
    {{{0, 2, 0}}, compiles},            // the size of compiled code
    {{{0, 2, 0}}, has_threads},         // the order of turns
    {{{0, 2, 0}}, reads_clock},         // the time that work in the VM takes
    {{{0, 2, 0}}, measures_vm_memory},  // the size of the VM's own structures
    {{{0, 2, 0}}, sees_start_up},       // the paths and the locale that the library is shown
};

bool has_come_since(Version set, Version release) {
  return set < release && release <= this_release();
}

bool is_listed_since(Version set, const QuestionsByRelease& lists, const Question& question) {
  return std::ranges::any_of(lists, [&](const auto& list) {
    return has_come_since(set, list.first) && std::ranges::count(list.second, question.name) > 0;
  });
}

bool is_in_doubt(const Lab& lab, const Problem& problem, Version set) {
  return std::ranges::any_of(vm_changes, [&](const VmChange& change) {
    return has_come_since(set, change.release) &&
           !lab.manifest().drifted.contains(change.release) && change.may_affect(lab, problem);
  });
}

Problem generate_as_set(const Lab& lab, const Assignment& assignment) {
  Problem problem = lab.generate(assignment.seed);
  problem.vm_seed = assignment.vm_seed;
  std::erase_if(problem.questions, [&](const Question& question) {
    return is_listed_since(assignment.release, lab.manifest().added, question);
  });
  return problem;
}

// Empty if `text` is no answer. With the seed and the name in it, equal answers look different.
std::string digest_of(int64_t seed, const Question& question, const std::string& text) {
  const std::optional<std::string> answer = canonical_answer(question, text);
  if (text.empty() || !answer) return "";
  return format("{:016x}", hash_of(format("{} {} {}", *answer, question.name, seed)));
}

}  // namespace

Key make_key(const Problem& problem, const Solution& solution) {
  Key key{problem.questions};
  for (const Question& question : problem.questions) {
    if (question.kind == Question::Kind::Text || question.kind == Question::Kind::Check) continue;
    key.digests[question.name] =
        digest_of(problem.seed, question, solution.answers.at(question.name).value);
  }
  return key;
}

SetProblem::SetProblem(const Lab& lab, const Assignment& assignment, const Files& edited,
                       const Limits& limits)
    : lab_(lab),
      assignment_(assignment),
      problem_(generate_as_set(lab, assignment)),
      solution_(lab.solve(problem_, edited, limits)),
      is_in_doubt_(is_in_doubt(lab, problem_, assignment.release)) {}

const std::vector<Question>& SetProblem::questions_given() const {
  return assignment_.key.questions.empty() ? problem_.questions : assignment_.key.questions;
}

const Solution::Answer* SetProblem::answer_today(const Question& question) const {
  const auto answer = solution_.answers.find(question.name);
  return answer == solution_.answers.end() ? nullptr : &answer->second;
}

bool SetProblem::is_right_today(const Question& question, const std::string& given) const {
  const Solution::Answer* answer = answer_today(question);
  if (answer == nullptr) return false;
  if (question.kind == Question::Kind::Check) return answer->value == "true";
  return std::ranges::any_of(readings_of(question, given, lab_.program()), [&](const auto& text) {
    return !text.empty() &&
           canonical_answer(question, text) == canonical_answer(question, answer->value);
  });
}

bool SetProblem::has_digest(const Question& question) const {
  return assignment_.key.digests.contains(question.name);
}

bool SetProblem::fits_key(const Question& question, const std::string& given) const {
  if (!has_digest(question)) return false;
  return std::ranges::any_of(readings_of(question, given, lab_.program()), [&](const auto& text) {
    const std::string digest = digest_of(assignment_.seed, question, text);
    return !digest.empty() && assignment_.key.digests.at(question.name) == digest;
  });
}

bool SetProblem::has_kept_answer(const Question& question) const {
  const Solution::Answer* answer = answer_today(question);
  return answer != nullptr && has_digest(question) &&
         assignment_.key.digests.at(question.name) ==
             digest_of(assignment_.seed, question, answer->value);
}

bool SetProblem::is_missing_from_key(const Question& question) const {
  return std::ranges::count(questions_given(), question.name, &Question::name) == 0;
}

Drift SetProblem::drift(const Question& question) const {
  if (answer_today(question) == nullptr) return Drift::Certain;
  if (has_kept_answer(question)) return Drift::None;
  if (is_listed_since(assignment_.release, lab_.manifest().drifted, question))
    return Drift::Certain;
  if (!is_in_doubt_) return Drift::None;
  return has_digest(question) ? Drift::Certain : Drift::Possible;
}

std::string SetProblem::describe(Drift drift) const {
  return format("Its answer {} changed since cortado {} set this folder.",
                drift == Drift::Possible ? "may have" : "has", assignment_.release.text());
}

}  // namespace cortado::lab
