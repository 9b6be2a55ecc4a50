// Deciding whose each folder is, and with which lab and seed it is marked.
//
// A folder's problem.json is the student's word. The roster overrules its seed, and a lab that it
// names by path is never run, since that could be one with a solver of the student's own. Its
// release and its key can leave a question unmarked, which is flagged, but never add to a score.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/lab/classroom/marking/gradebook.hpp"

namespace cortado::lab {

struct Course {
  Roster roster;                   // if it is empty, each folder is taken at its word
  std::string lab;                 // as find_lab gives it; if it is empty, the folders say
  std::optional<int64_t> seed;     // one for everybody, in place of those from the IDs
  std::optional<Version> release;  // the one that set the work; without it, the folders say
  std::optional<Key> key;          // from the instructor's own folder, in place of the students'
  bool is_code = false;            // a project, which has no seed and no release
};

// The roster's students in its order, then the folders that are nobody's. None is marked yet.
std::vector<Entry> match_folders(const std::vector<std::string>& folders, const Course& course);

// After the marking. Flags those who have another total than most because they name another
// release.
void flag_unusual_releases(std::vector<Entry>& entries);

}  // namespace cortado::lab
