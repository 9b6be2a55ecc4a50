// What a lab's generator and solver say (docs/writing-labs.md), as plain data.
//
//   seed --Generator--> Problem --runs, Solver--> Solution --+
//                          |                                 +--> Marks
//                          +--> answers.txt --the student----+
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace cortado::lab {

// Texts by file name.
using Files = std::map<std::string, std::string>;

struct Manifest {
  int64_t number = 0;
  std::string name;
  std::string title;
  std::string question;
  int64_t minutes = 0;
  std::string main_class;
  std::vector<std::string> editable;
};

struct Question {
  enum class Kind : uint8_t { Number, Name, Set, Choice, Text, Check };
  struct Choice {
    std::string letter;
    std::string text;
  };

  std::string name;
  Kind kind = Kind::Number;
  int64_t points = 0;
  std::string prompt;
  std::vector<Choice> choices;
  std::string hint;
};

struct LabRun {
  std::string name;
  std::string about;
  std::vector<std::string> flags;
  std::vector<std::string> arguments;
  bool uses_student_files = false;
};

struct Problem {
  int64_t seed = 0;
  std::vector<std::string> facts;
  std::vector<LabRun> runs;  // the base run, then the variants
  std::vector<Question> questions;
};

struct Solution {
  struct Answer {
    std::string value;  // as it would be written in answers.txt; "true" or "false" for a check
    std::string reasoning;
  };

  std::map<std::string, Answer> answers;  // by question, for all but those of kind Text
  Files fix;
  std::string student_trouble;  // why the student's program did not run to its end, if it did not
};

}  // namespace cortado::lab
