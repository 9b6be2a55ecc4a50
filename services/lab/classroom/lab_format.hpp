// Reading the JSON of docs/teach/writing-labs.md. An instructor's own lab may get it wrong, so each
// function checks what the rest of the tool relies on, and throws an Error that begins with
// `source`.
#pragma once

#include <string>

#include "services/lab/classroom/problem.hpp"

namespace cortado::lab {

Manifest parse_manifest(const std::string& text, const std::string& source);
// The text of a lab.json, less the model answers, so that a student may have it.
std::string without_explanations(const std::string& manifest);
Problem parse_problem(const std::string& text, const std::string& source);
Solution parse_solution(const std::string& text, const Problem& problem, const std::string& source);

// Every format of this file that has ever been handed out must stay readable:
// tests/classroom/folders has a folder of each.
inline constexpr const char* assignment_file_name = "problem.json";

Assignment parse_assignment(const std::string& text, const std::string& source);
std::string write_assignment(const Assignment& assignment);

}  // namespace cortado::lab
