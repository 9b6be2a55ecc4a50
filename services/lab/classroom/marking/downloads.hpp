// Finding the students' work in whatever the instructor has: folders, archives, or the download of
// a learning management system, packed or not.
//
//   submissions.zip/kingada_5500_771000_bump.zip/bump/answers.txt              Canvas
//   Lab 4/Ada King_880_assignsubmission_file/bump.zip/bump/answers.txt         Moodle
//   class/ada/bump/answers.txt                                                 by hand
//
// An archive counts as a folder. It is read into memory and never unpacked, so no name in it can
// reach a file of ours. docs/reference/limits.md has the sizes.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "services/lab/classroom/problem.hpp"

namespace cortado::lab {

inline constexpr const char* project_file_name = "project.json";

// Who handed it in, as far as the names of the files say.
struct Sender {
  enum class System : uint8_t { None, Canvas, Moodle };

  System system = System::None;
  std::string number;  // the system's own
  std::string name;    // as the system writes it: "kingada", "Ada King"
  std::vector<std::string>
      names;  // without a system: the folders down to the work, outermost first
};

struct Submission {
  Sender sender;
  std::filesystem::path place;  // of the work, for the instructor to find it
  Files work;                   // by plain name, as from read_work
  std::string other_place;      // of more answers in the same submission, if there are any
  std::string trouble;          // with a file that could not be read
};

// `is_id` says whether a word is a student's ID.
std::vector<Submission> find_submissions(const std::vector<std::string>& paths,
                                         const std::function<bool(const std::string&)>& is_id);

// The texts that lie directly in a folder. "Answers.txt", "answers.txt.txt" and "answers (1).txt"
// go by the name answers.txt, unless a file has that very name. Throws Error.
Files read_work(const std::filesystem::path& folder);

}  // namespace cortado::lab
