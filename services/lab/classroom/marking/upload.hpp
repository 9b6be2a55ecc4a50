// The marks in the form that a learning management system imports. The roster, which came from that
// system, decides which:
//
//   the roster                    the upload has
//   Canvas's gradebook            its columns that name a student, and one assignment's
//   Moodle's grading worksheet    Identifier, Full name, Grade, Last modified (grade)
//   any other                     its columns of IDs, and one of marks, as Moodle's gradebook takes
#pragma once

#include <string>
#include <vector>

#include "services/lab/classroom/marking/gradebook.hpp"

namespace cortado::lab {

// `column` is the heading of the marks, or the start of one that the roster has. A mark is scaled
// to that column's maximum. A student with no mark, or with two, has no row, so that the system
// keeps what it has.
std::string upload_csv(const std::vector<Entry>& entries, const Roster& roster,
                       const std::string& column);

}  // namespace cortado::lab
