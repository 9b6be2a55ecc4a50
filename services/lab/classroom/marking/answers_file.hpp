// answers.txt, in both directions. Neither function touches a file.
//
//   # How many bytes become filler?          <- a comment, as is the end of a line from " #"
//   wasted: 1,024
//   why: An explanation goes on
//   until the next answer begins.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "services/lab/classroom/problem.hpp"

namespace cortado::lab {

inline constexpr const char* answers_file_name = "answers.txt";

struct AnswerSheet {
  std::map<std::string, std::string> answers;  // by question, as written; none is empty
  std::vector<std::string> complaints;         // each names a line that could not be read
};

// Throws Error only if `text` is no text at all.
AnswerSheet read_answers(std::string_view text, const std::vector<Question>& questions);

// What the comments at the top say. It is all that answers say of their origin when they are handed
// in without their folder.
struct AnswersHeading {
  std::string title;
  Version release = first_release;
  std::string student;
};

AnswersHeading read_heading(std::string_view text);

// The questions as comments, each followed by a line for its answer.
std::string write_answers(const Manifest& manifest, const Problem& problem, Version release,
                          const std::map<std::string, std::string>& answers = {},
                          const std::string& student = "");

}  // namespace cortado::lab
