// Marking one folder, for `check` and for `grade`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "services/classroom/lab.hpp"
#include "services/classroom/lab_format.hpp"
#include "services/lab/subcommand.hpp"

namespace cortado::lab {

struct Mark {
  Question question;
  std::string given;  // empty if it was not answered
  bool is_right = false;
  std::string advice;  // for the student, unless it is right; it never holds the answer

  bool is_marked() const { return question.kind != Question::Kind::Text; }
  int64_t points() const { return is_right ? question.points : 0; }
};

struct Marks {
  std::vector<Mark> marks;              // one for each question
  std::vector<std::string> complaints;  // about lines of answers.txt
  std::string student_trouble;          // as in Solution

  int64_t points() const;
  int64_t possible_points() const;
};

// `own`, then the options that read_limits reads.
std::vector<Option> with_limit_options(std::vector<Option> own);

// These throw Error.
Limits read_limits(const Invocation& invocation);
Assignment read_assignment(const std::filesystem::path& folder);
Marks mark_folder(const Lab& lab, int64_t seed, const std::filesystem::path& folder,
                  const Limits& limits);

}  // namespace cortado::lab
