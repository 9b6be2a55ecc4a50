// The part of `cortado-lab grade` that any kind of work shares: reading the download, matching it
// with the roster, confinement, and writing the marks.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "services/lab/classroom/marking/gradebook.hpp"

namespace cortado::lab {

// Work that is code alone, with no seed and no answers.txt.
struct CodeMarker {
  std::string name;
  // Called on several threads. `work` is by plain file name. An Error flags that work as broken.
  std::function<Marks(const Files& work, const Limits& limits)> mark;
  // After the marking, to flag work that is alike.
  std::function<void(std::vector<Entry>& entries)> compare;
};

// Returns the exit status.
int grade_code(const Invocation& invocation, const CodeMarker& marker);

}  // namespace cortado::lab
