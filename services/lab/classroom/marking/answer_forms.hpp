// One answer has many spellings: 1024, 1,024, 0x400 and 1 KB. Marking compares canonical forms.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "services/lab/classroom/problem.hpp"

namespace cortado::lab {

// Nothing if `text` is no answer of the question's kind, or could mean two different ones.
std::optional<std::string> canonical_answer(const Question& question, std::string_view text);

// What the question wants, such as "a whole number".
std::string_view describe_form(const Question& question);

}  // namespace cortado::lab
