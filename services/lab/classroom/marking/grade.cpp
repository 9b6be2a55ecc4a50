// `cortado-lab grade`: marks the folders of a class, several at a time.
#include <unistd.h>

#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/classroom/confinement.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/marking/submissions.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/parallel.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

void flag_unmarked(Entry& entry, const Marks& marks, Version release) {
  const std::string drifted = marks.questions_with(Mark::Verdict::Drifted);
  if (!drifted.empty()) {
    entry.flag("unmarked", format("Left unmarked, and out of the total: {}. The run has changed "
                                  "since cortado {} set this work.",
                                  drifted, release.text()));
  }
  const std::string disputed = marks.questions_with(Mark::Verdict::Disputed);
  if (!disputed.empty()) {
    entry.flag("disputed", format("Left unmarked, but in the total: {}. Either the lab has changed "
                                  "since it was handed out, or {} has been edited.",
                                  disputed, assignment_file_name));
  }
}

class Grading {
 public:
  // A lab that does not compile is no student's fault, so it stops everything, here.
  Grading(std::vector<Entry>& entries, const Course& course, const Limits& limits)
      : course_(course), limits_(limits) {
    for (Entry& entry : entries) {
      if (entry.lab.empty()) continue;
      labs_.try_emplace(entry.lab, entry.lab);
      waiting_.push_back(&entry);
    }
    const auto runs_students_code = [](const auto& lab) {
      return !lab.second.manifest().editable.empty();
    };
    if (limits.is_confined && std::ranges::any_of(labs_, runs_students_code)) require_confinement();
  }

  // In rounds, since the cache has room for only so many compiled programs.
  void run(int64_t jobs) const {
    constexpr size_t folders_per_round = 100;
    Progress progress(std::ssize(waiting_), "folders");
    for (std::span rest(waiting_); !rest.empty();) {
      const std::span round = rest.first(std::min(rest.size(), folders_per_round));
      compile_ahead(students_programs(round), jobs, limits_);
      in_parallel(jobs, std::ssize(round), [&](int64_t index) {
        mark(*round[index]);
        progress.count_one();
      });
      rest = rest.subspan(round.size());
    }
  }

 private:
  std::set<Files> students_programs(std::span<Entry* const> entries) const {
    std::set<Files> programs;
    for (const Entry* entry : entries) {
      const Lab& lab = labs_.at(entry->lab);
      if (lab.manifest().editable.empty()) continue;
      try {
        programs.insert(lab.program_with(lab.edited_files(entry->folder)));
      } catch (const std::exception&) {
        // Marking the folder meets the same trouble, and reports it.
      }
    }
    return programs;
  }

  void mark(Entry& entry) const {
    try {
      const Assignment assignment{.lab = entry.lab,
                                  .seed = entry.seed.value(),
                                  .release = entry.release.value(),
                                  .key = course_.key.value_or(entry.key)};
      const KeyTrust trust = course_.key ? KeyTrust::Trusted : KeyTrust::Claimed;
      const Marks marks =
          mark_folder(labs_.at(entry.lab), assignment, trust, entry.folder, limits_);
      for (const std::string& complaint : marks.complaints) entry.notes.push_back(complaint);
      if (!marks.complaints.empty()) entry.flags.emplace_back("unread-lines");
      if (!marks.student_trouble.empty()) entry.flag("run-failed", marks.student_trouble);
      flag_unmarked(entry, marks, assignment.release);
      entry.marks = marks;
    } catch (const std::exception& error) {
      entry.flag("broken", error.what());
    }
  }

  const Course& course_;
  const Limits limits_;
  std::map<std::string, Lab> labs_;
  std::vector<Entry*> waiting_;
};

void take_key(Course& course, const fs::path& folder) {
  if (course.seed || course.release) {
    throw Error("The folder of --key decides the seed and the release. Leave out their options.");
  }
  const Assignment assignment = read_assignment(folder);
  if (course.lab.empty()) course.lab = find_lab(assignment.lab);
  course.seed = assignment.seed;
  course.release = assignment.release;
  course.key = assignment.key;
}

Course read_course(const Invocation& invocation) {
  Course course{.seed = invocation.number("--seed", 0, INT64_MAX)};
  if (const auto lab = invocation.text("--lab")) course.lab = find_lab(*lab);
  if (const auto release = invocation.text("--release")) course.release = require_version(*release);
  if (const auto folder = invocation.text("--key")) take_key(course, *folder);
  if (const auto file = invocation.text("--roster")) {
    const std::optional<std::string> text = read_whole_file(*file);
    if (!text) throw Error(format("Cannot read the roster {}: {}.", *file, last_os_error()));
    course.roster = read_roster(*text, *file);
  }
  return course;
}

// Better to hear of it before the marking than after.
void require_place_for_marks(const fs::path& file, const fs::path& roster) {
  std::error_code missing;
  if (equivalent(file, roster, missing)) {
    throw Error("--csv names the roster, which would be lost. Give the marks a file of their own.");
  }
  const fs::path place = exists(file) ? file : absolute(file).parent_path();
  if (is_directory(file) || access(place.c_str(), W_OK) != 0) {
    throw Error(format("Cannot write {}. Give --csv a file in a folder of yours.", file.native()));
  }
}

int grade(const Invocation& invocation) {
  const std::optional<std::string> csv = invocation.text("--csv");
  if (csv) require_place_for_marks(*csv, invocation.text("--roster").value_or(""));
  const int64_t jobs = read_jobs(invocation);
  const Course course = read_course(invocation);
  std::vector<Entry> entries = match_folders(invocation.values.at("DIR"), course);
  Limits limits = read_limits(invocation);
  limits.is_confined = !invocation.has("--unconfined");
  Grading(entries, course, limits).run(jobs);
  flag_unusual_releases(entries);

  if (csv) write_file(*csv, gradebook_csv(entries));
  const bool is_json = invocation.has("--json");
  for (const Entry& entry : entries) {
    if (is_json && !entry.folder.empty()) print(stdout, "{}\n", gradescope_json(entry));
  }
  write_text(is_json ? stderr : stdout, gradebook_summary(entries));
  return std::ranges::any_of(entries, [](const Entry& entry) { return entry.marks.has_value(); })
             ? 0
             : 1;
}

const Registration registration({
    .name = "grade",
    .help = "Mark a class. Students' code is compiled and run confined",
    .options = with_limit_options({
        {"DIR", "", "The students' folders", true, true},
        {"--roster", "FILE", "The class, as CSV. Each ID decides its student's seed"},
        {"--csv", "FILE", "Write the marks as a spreadsheet"},
        {"--json", "", "Print each folder's marks as a line of Gradescope's results.json"},
        {"--lab", "LAB", "The lab that was set; each folder's own unless given"},
        {"--seed", "N", "The seed, if everybody was given the same run"},
        {"--release", "X.Y.Z", "The release that set the work; each folder's own unless given"},
        {"--key", "DIR", "Your folder that an exam was exported from: its lab, seed and answers"},
        {"--jobs", "N", "Folders at a time; one for each processor unless given"},
        unconfined_option(),
    }),
    .run = grade,
});

}  // namespace
}  // namespace cortado::lab
