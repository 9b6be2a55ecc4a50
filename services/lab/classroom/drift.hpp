// A folder outlives the release that set it. Answers come from runs, so a change to the VM can move
// one: that is *drift*. A later release may also ask more questions.
//
// Invariant: an answer that was right when its folder was set is never called wrong.
//
// The old VM is gone, so what we know of the old answer comes from three places:
//
//   the folder's key   a digest of each answer, which can tell whether today's is the same.
//                      Format 1 has none.
//   lab.json           "drifted" lists the questions that each release has moved.
//                      tests/classroom/drift-test holds the stock labs to that list.
//   vm_changes         what each release has changed in the VM, for an instructor's own lab
//                      whose lab.json says nothing of that release.
#pragma once

#include <string>
#include <vector>

#include "services/lab/classroom/lab.hpp"

namespace cortado::lab {

enum class Drift : uint8_t { None, Possible, Certain };

// A digest keeps an answer from a glance, not from a search. `reveal` shows it anyway.
Key make_key(const Problem& problem, const Solution& solution);

// An assignment's problem, solved by this release. Throws Error.
class SetProblem {
 public:
  SetProblem(const Lab& lab, const Assignment& assignment, const Files& edited,
             const Limits& limits);

  const Lab& lab() const { return lab_; }
  // From the lab alone, without the questions that were added after the assignment's release.
  const Problem& problem() const { return problem_; }
  const Solution& solution() const { return solution_; }
  // Those of the key, if there is one.
  const std::vector<Question>& questions_given() const;

  // Null for an explanation, and for a question that the lab no longer asks.
  const Solution::Answer* answer_today(const Question& question) const;
  bool is_right_today(const Question& question, const std::string& given) const;

  bool has_digest(const Question& question) const;
  bool fits_key(const Question& question, const std::string& given) const;
  // Whether the key shows that today's answer is the one that was set.
  bool has_kept_answer(const Question& question) const;
  bool is_missing_from_key(const Question& question) const;

  // A key alone never makes this more than None, since a student can edit it.
  Drift drift(const Question& question) const;
  // A sentence for the student.
  std::string describe(Drift drift) const;

 private:
  const Lab& lab_;
  const Assignment assignment_;
  const Problem problem_;
  const Solution solution_;
  const bool is_in_doubt_;  // the VM has changed under the lab, and lab.json does not say how
};

}  // namespace cortado::lab
