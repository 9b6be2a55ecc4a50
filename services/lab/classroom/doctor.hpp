// How a higher folder adds a line to `cortado-lab doctor`.
#pragma once

#include <string>

namespace cortado::lab {

// For what a student of the labs can do without, so that its absence is no failure.
struct OptionalExamination {
  // `examine` returns what it found, or throws an Error with the remedy.
  OptionalExamination(const char* name, const char* who_needs_it, std::string (*examine)());
};

}  // namespace cortado::lab
