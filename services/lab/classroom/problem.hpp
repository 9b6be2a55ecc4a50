// What a lab's generator and solver say (docs/teach/writing-labs.md), as plain data.
//
//   seed --Generator--> Problem --runs, Solver--> Solution --+
//                          |                                 +--> Marks
//                          +--> answers.txt --the student----+
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "services/lab/classroom/version.hpp"

namespace cortado::lab {

// Texts by file name.
using Files = std::map<std::string, std::string>;

using QuestionsByRelease = std::map<Version, std::vector<std::string>>;

// For whoever reads the students' answers to a question of kind Text.
struct Explanation {
  std::string model;
  std::vector<std::string> rubric;  // what earns a point
};

struct Manifest {
  int64_t number = 0;
  std::string name;
  std::string title;
  std::string question;
  int64_t minutes = 0;
  std::string main_class;
  std::vector<std::string> editable;
  QuestionsByRelease drifted;  // those to which a release gives other answers than the one before
  QuestionsByRelease added;    // those that a release is the first to ask
  std::map<std::string, Explanation> explanations;  // by question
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
  std::optional<int64_t> vm_seed;  // as in Assignment
};

struct Solution {
  struct Answer {
    std::string value;  // as it would be written in answers.txt; "true" or "false" for a check
    std::string reasoning;
    std::map<std::string, std::string> near_misses;  // hints, by the wrong answer that earns each
  };

  std::map<std::string, Answer> answers;  // by question, for all but those of kind Text
  Files fix;
  std::string student_trouble;  // why the student's program did not run to its end, if it did not
};

// The questions of a folder, and a way to recognize the answers that they had when it was set.
struct Key {
  std::vector<Question> questions;             // none in a folder of format 1
  std::map<std::string, std::string> digests;  // by question, for those with a written answer
};

// What a student was set. As problem.json, it makes a folder a lab's folder.
struct Assignment {
  std::string lab;  // a stock lab's name, or an absolute path
  int64_t seed = 0;
  std::string student;  // may be empty
  Version release = first_release;
  Key key;
  Files kit;  // what runs an instructor's own lab where that is not installed: see Lab::kit
  // The runs' seed, if it is not the problem's. So it is in marked work on the class server.
  std::optional<int64_t> vm_seed;
};

}  // namespace cortado::lab
