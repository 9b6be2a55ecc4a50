// The list of a class, and the seed that each of its students gets.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cortado::lab {

struct Student {
  std::string id;
  std::string name;  // may be empty
};

// A table with commas, semicolons or tabs. Its headings say where the IDs and the names are, and
// without headings they are its first two columns. Throws Error, which names the line.
std::vector<Student> read_roster(std::string_view text, const std::string& file_name);

// Spellings of one ID give one result: letter case and a number's leading zeros, which
// spreadsheets drop, make no difference.
std::string canonical_id(std::string_view id);

// Folders that have been handed out depend on this function, so it must never change.
int64_t seed_of_student(std::string_view id);

}  // namespace cortado::lab
