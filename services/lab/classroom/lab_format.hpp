// Reading the JSON of docs/teach/writing-labs.md. An instructor's own lab may get it wrong, so each
// function checks what the rest of the tool relies on, and throws an Error that begins with
// `source`.
#pragma once

#include <string>

#include "services/lab/classroom/problem.hpp"
#include "services/lab/common/json.hpp"

namespace cortado::lab {

// These two throw what nlohmann-json throws.
Question read_question(const Json& json);
Json question_json(const Question& question);

Manifest parse_manifest(const std::string& text, const std::string& source);
// The text of a lab.json, less the model answers, so that a student may have it.
std::string without_explanations(const std::string& manifest);
// A generator's output, under another seed than its own.
std::string with_seed(const std::string& problem, int64_t seed);
Problem parse_problem(const std::string& text, const std::string& source);
Solution parse_solution(const std::string& text, const Problem& problem, const std::string& source);

// Every format of this file that has ever been handed out must stay readable:
// tests/classroom/folders has a folder of each.
inline constexpr const char* assignment_file_name = "problem.json";

Assignment parse_assignment(const std::string& text, const std::string& source);
std::string write_assignment(const Assignment& assignment);

}  // namespace cortado::lab
