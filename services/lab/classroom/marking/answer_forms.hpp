// One answer has many spellings: 1024, 1,024, 0x400 and 1 KB. Marking compares canonical forms.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "services/lab/classroom/problem.hpp"

namespace cortado::lab {

// Nothing if `text` is no answer of the question's kind, or could mean two different ones.
std::optional<std::string> canonical_answer(const Question& question, std::string_view text);

// The bytes in the unit that a number is written in: 1024 for "50 KB".
int64_t unit_of(std::string_view number);
// Whether a word in lower case says only what kind of thing is meant, as "thread" and "sweeps" do.
bool is_noun(const std::string& word);
// Without what follows a word in brackets: "t8 (compress)" and "sum(int)" give "t8" and "sum".
std::string without_remarks(std::string_view text);

// What the question wants, such as "a whole number".
std::string_view describe_form(const Question& question);

}  // namespace cortado::lab
