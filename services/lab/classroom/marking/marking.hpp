// Setting and marking one student's work, for `start`, `check`, `grade` and `serve`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "services/lab/classroom/lab.hpp"
#include "services/lab/classroom/lab_format.hpp"
#include "services/lab/common/subcommand.hpp"

namespace cortado::lab {

struct Mark {
  enum class Verdict : uint8_t {
    Right,
    Wrong,
    Prose,     // an explanation, which is for the instructor to read
    Drifted,   // its answer as set is lost, so it counts neither way
    Disputed,  // only the student's folder speaks for it, so it gets no points without a look
  };

  Question question;
  std::string given;  // empty if it was not answered
  Verdict verdict = Verdict::Wrong;
  std::string advice;              // for the student, unless it is right; it never holds the answer
  std::string near_miss;           // how a wrong answer is nearly right, if it is
  std::optional<int64_t> awarded;  // by the instructor, in place of all or nothing

  bool is_right() const { return verdict == Verdict::Right; }
  bool is_marked() const { return is_right() || verdict == Verdict::Wrong; }
  int64_t points() const { return awarded.value_or(is_right() ? question.points : 0); }
  int64_t possible_points() const {
    return is_marked() || verdict == Verdict::Disputed ? question.points : 0;
  }
};

struct Marks {
  std::vector<Mark> marks;              // one for each question
  std::vector<std::string> complaints;  // about lines of answers.txt
  std::string student_trouble;          // as in Solution

  int64_t points() const;
  int64_t possible_points() const;
  // "free, asked (2 points)". Empty if no question has that verdict.
  std::string questions_with(Mark::Verdict verdict) const;
};

// Anybody can write a key that accepts their own answers. So a key gives points only to the person
// who holds it: a student in `check`, and an instructor who names their own folder to `grade`.
enum class KeyTrust : uint8_t { Trusted, Claimed };

// `own`, then the options that read_limits reads.
std::vector<Option> with_limit_options(std::vector<Option> own);

// These throw Error.
Limits read_limits(const Invocation& invocation);
Assignment read_assignment(const std::filesystem::path& folder);
// All that a new folder holds.
Files files_to_hand_out(const Lab& lab, Assignment assignment);
// The same with neither the problem's seed nor a key, so it can be stepped through but not checked.
// The assignment must have a seed for the VM.
Files files_without_answers(const Lab& lab, Assignment assignment);
// `work` has answers.txt and the files that the student has edited.
Marks mark_work(const Lab& lab, const Assignment& assignment, KeyTrust trust, const Files& work,
                const Limits& limits);

}  // namespace cortado::lab
