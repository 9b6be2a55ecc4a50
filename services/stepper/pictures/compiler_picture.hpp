// The answers to `profile`, `ir` and `asm`, and the picture of a deoptimization.
#pragma once

#include <string>
#include <string_view>

#include "services/stepper/pictures/compilation_log.hpp"

namespace cortado::stepper {

// Members of an answer. `subject` is an nmethod's number, or a method's name and perhaps its
// descriptor.
void write_profile(JsonWriter& json, const std::string& subject, const CompilationLog& log);
void write_listing(JsonWriter& json, const std::string& subject, const CompilationLog& log);

// As JSON: the running thread's newest compiled frame, which is about to be taken apart.
std::string describe_deoptimization(const event::Deoptimization& event);
// "a reference was null" for "null_check".
std::string_view explain_lost_bet(std::string_view word);

}  // namespace cortado::stepper
