// The list of a class, and the seed that each of its students gets.
//
// A university gives a student several IDs, and a roster may have a column for each:
//
//   Student      ID     SIS User ID   SIS Login ID
//   King, Ada    5500   20417001      a0x
//
// Any of them finds the student. One is the main one, which the marks go by.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cortado::lab {

struct Student {
  struct Id {
    std::string column;  // its heading
    std::string value;
  };

  std::string id;
  std::string name;                // may be empty
  std::vector<Id> ids;             // the main one first
  std::vector<std::string> cells;  // the whole row
};

struct Roster {
  std::vector<Student> students;
  std::vector<std::string> headings;
  std::vector<std::string> points_possible;  // that row of a gradebook from Canvas
  bool has_chosen_column = false;            // if so, no other column gives a seed

  bool is_from_canvas() const { return has_column("SIS Login ID") || has_column("SIS User ID"); }
  // Letter case, spaces and punctuation make no difference to a heading.
  bool has_column(std::string_view heading) const;
  // Empty if there is no such column.
  std::string cell(const std::vector<std::string>& row, std::string_view heading) const;

  // These give null if no student fits, or several do.
  const Student* find(std::string_view id) const;
  const Student* find_in(std::string_view heading, std::string_view id) const;
  // "Ada King", "King, Ada" and "kingada" are one name.
  const Student* find_by_name(std::string_view name) const;
};

// A table with commas, semicolons or tabs. Its headings say where the IDs and the names are, and
// without headings they are its first two columns. `id_column` may name the main column of IDs.
// Throws Error, which names the line.
Roster read_roster(std::string_view text, const std::string& file_name,
                   const std::string& id_column = "");

// Spellings of one ID give one result: letter case and a number's leading zeros, which
// spreadsheets drop, make no difference.
std::string canonical_id(std::string_view id);

// Folders that have been handed out depend on this function, so it must never change.
int64_t seed_of_student(std::string_view id);

}  // namespace cortado::lab
