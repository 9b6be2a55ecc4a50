// The marks of a class, and the forms in which they leave the tool.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "services/lab/classroom/marking/marking.hpp"
#include "services/lab/classroom/marking/roster.hpp"

namespace cortado::lab {

// A folder that was handed in, or a student who handed in none.
struct Entry {
  Student student;
  std::filesystem::path folder;
  Files work;
  std::string lab;  // empty if there is nothing to mark
  std::optional<int64_t> seed;
  std::optional<int64_t> vm_seed;
  std::optional<Version> release;  // the one that set it
  Key key;
  std::optional<Marks> marks;
  std::vector<std::string> flags;  // what the instructor should look into, such as "missing"
  std::vector<std::string> notes;  // the same in sentences, and the lines that could not be read

  void flag(const std::string& word, const std::string& note) {
    flags.push_back(word);
    notes.push_back(note);
  }
  bool has_flag(const std::string& word) const;
  // Takes the marks, and flags what in them a person should look at.
  void take(const Marks& given);
  // "ok", or the flags.
  std::string status() const;
};

// A row for each entry, and a column for each question: its points, or what is left to read.
std::string gradebook_csv(const std::vector<Entry>& entries);
// Gradescope's results.json, on one line.
std::string gradescope_json(const Entry& entry);
// For the terminal.
std::string gradebook_summary(const std::vector<Entry>& entries);

}  // namespace cortado::lab
