// `cortado-lab grade`: marks the folders of a class, several at a time.
#include "services/lab/classroom/marking/grade.hpp"

#include <unistd.h>

#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/classroom/confinement.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/marking/submissions.hpp"
#include "services/lab/classroom/marking/upload.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/parallel.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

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
      programs.insert(lab.program_with(lab.edited_among(entry->work)));
    }
    return programs;
  }

  void mark(Entry& entry) const {
    try {
      const Assignment assignment{.lab = entry.lab,
                                  .seed = entry.seed.value(),
                                  .release = entry.release.value(),
                                  .key = course_.key.value_or(entry.key),
                                  .vm_seed = entry.vm_seed};
      const KeyTrust trust = course_.key ? KeyTrust::Trusted : KeyTrust::Claimed;
      entry.take(mark_work(labs_.at(entry.lab), assignment, trust, entry.work, limits_));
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

// Better to hear of it before the marking than after.
void require_place_for_marks(const std::string& option, const Invocation& invocation) {
  if (!invocation.has(option)) return;
  const fs::path file = invocation.text(option).value_or("");
  std::error_code missing;
  if (equivalent(file, invocation.text("--roster").value_or(""), missing)) {
    throw Error(format(
        "{} names the roster, which would be lost. Give the marks a file of their own.", option));
  }
  const fs::path place = exists(file) ? file : absolute(file).parent_path();
  if (is_directory(file) || access(place.c_str(), W_OK) != 0) {
    throw Error(
        format("Cannot write {}. Give {} a file in a folder of yours.", file.native(), option));
  }
}

Course read_class(const Invocation& invocation) {
  for (const char* option : {"--csv", "--upload"}) require_place_for_marks(option, invocation);
  Course course;
  if (const auto file = invocation.text("--roster")) {
    const std::optional<std::string> text = read_whole_file(*file);
    if (!text) throw Error(format("Cannot read the roster {}: {}.", *file, last_os_error()));
    course.roster = read_roster(*text, *file, invocation.text("--id-column").value_or(""));
  }
  for (const char* option : {"--id-column", "--upload"}) {
    if (invocation.has(option) && !invocation.has("--roster")) {
      throw Error(format("{} needs --roster.", option));
    }
  }
  return course;
}

void write_marks(const std::vector<Entry>& entries, const Course& course,
                 const Invocation& invocation) {
  if (const auto file = invocation.text("--csv")) write_file(*file, gradebook_csv(entries));
  if (const auto file = invocation.text("--upload")) {
    const auto marked = std::ranges::find_if(
        entries, [](const Entry& entry) { return entry.marks && !entry.has_flag("other-lab"); });
    const std::string lab = marked == entries.end() ? "marks" : fs::path(marked->lab).filename();
    write_file(*file,
               upload_csv(entries, course.roster, invocation.text("--column").value_or(lab)));
  }
}

Limits limits_for_others(const Invocation& invocation) {
  Limits limits = read_limits(invocation);
  limits.is_confined = !invocation.has("--unconfined");
  return limits;
}

int report(const std::vector<Entry>& entries, const Course& course, const Invocation& invocation) {
  write_marks(entries, course, invocation);
  const bool is_json = invocation.has("--json");
  for (const Entry& entry : entries) {
    if (is_json && !entry.folder.empty()) print(stdout, "{}\n", gradescope_json(entry));
  }
  write_text(is_json ? stderr : stdout, gradebook_summary(entries));
  return std::ranges::any_of(entries, [](const Entry& entry) { return entry.marks.has_value(); })
             ? 0
             : 1;
}

int grade(const Invocation& invocation) {
  const int64_t jobs = read_jobs(invocation);
  Course course = read_class(invocation);
  course.seed = invocation.number("--seed", 0, INT64_MAX);
  if (const auto lab = invocation.text("--lab")) course.lab = find_lab(*lab);
  if (const auto release = invocation.text("--release")) course.release = require_version(*release);
  if (const auto folder = invocation.text("--key")) take_key(course, *folder);
  std::vector<Entry> entries = match_folders(invocation.values.at("DIR"), course);
  Grading(entries, course, limits_for_others(invocation)).run(jobs);
  flag_unusual_releases(entries);
  return report(entries, course, invocation);
}

const Registration registration({
    .name = "grade",
    .help = "Mark a class. Students' code is compiled and run confined",
    .options = with_limit_options({
        {"DIR", "", "The students' folders or archives, or a download from Canvas or Moodle", true,
         true},
        {"--roster", "FILE", "The class, as CSV. Each ID decides its student's seed"},
        {"--id-column", "NAME", "The roster's column with the IDs that students gave to start"},
        {"--upload", "FILE", "Write the marks as the system that the roster is from imports them"},
        {"--column", "NAME", "The assignment's heading in that file; the lab's name unless given"},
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

int grade_code(const Invocation& invocation, const CodeMarker& marker) {
  const int64_t jobs = read_jobs(invocation);
  Course course = read_class(invocation);
  course.lab = marker.name;
  course.is_code = true;
  const Limits limits = limits_for_others(invocation);
  if (limits.is_confined) require_confinement();
  std::vector<Entry> entries = match_folders(invocation.values.at("DIR"), course);
  {
    Progress progress(std::ssize(entries), "folders");
    in_parallel(jobs, std::ssize(entries), [&](int64_t index) {
      Entry& entry = entries[index];
      try {
        if (!entry.lab.empty()) entry.take(marker.mark(entry.work, limits));
      } catch (const std::exception& error) {
        entry.flag("broken", error.what());
      }
      progress.count_one();
    });
  }
  marker.compare(entries);
  return report(entries, course, invocation);
}

}  // namespace cortado::lab
