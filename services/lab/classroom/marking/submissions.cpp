#include "services/lab/classroom/marking/submissions.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/classroom/marking/answers_file.hpp"
#include "services/lab/classroom/spelling.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

// Unpacking a student's archive often leaves the work one folder down.
fs::path folder_with_work(const fs::path& folder) {
  if (is_file(folder / answers_file_name)) return folder;
  std::vector<fs::path> inner = sorted_files_in(folder);
  std::erase_if(inner, [](const fs::path& each) { return !is_file(each / answers_file_name); });
  return inner.size() == 1 ? inner[0] : folder;
}

std::string name_of(const fs::path& folder) {
  return (absolute(folder) / "").lexically_normal().parent_path().filename();
}

const Student* find_student(const Course& course, const std::string& id) {
  const auto found = std::ranges::find(course.roster, canonical_id(id),
                                       [](const Student& each) { return canonical_id(each.id); });
  return found == course.roster.end() ? nullptr : &*found;
}

// Answers to exported questions come with no problem.json.
std::optional<Assignment> read_claim(const fs::path& folder, const Course& course) {
  const bool is_needed = course.lab.empty() || (course.roster.empty() && !course.seed);
  if (!is_needed && !is_file(folder / assignment_file_name)) return std::nullopt;
  return read_assignment(folder);
}

std::string choose_lab(const Assignment& claim, const Course& course) {
  if (!course.lab.empty()) return course.lab;
  for (const Manifest& stock : stock_labs()) {
    if (stock.name == claim.lab) return stock.name;
  }
  throw Error(format("{} is not a stock lab. Give its path with --lab.", quotation(claim.lab)));
}

void flag_mismatch(Entry& entry, const Assignment& claim, int64_t seed) {
  if (claim.seed == seed) return;
  entry.flag("seed-mismatch",
             format("It was started with seed {}{}, and is marked with seed {}.", claim.seed,
                    claim.student.empty() ? "" : " for " + quotation(claim.student), seed));
}

void take_release(Entry& entry, const Assignment& claim, const Course& course) {
  entry.release = course.release.value_or(claim.release);
  if (entry.release == claim.release) return;
  entry.flag("other-release", format("It names cortado {}, and is marked as set by {}.",
                                     claim.release.text(), entry.release->text()));
}

void identify(Entry& entry, const std::string& folder_name, const Course& course) {
  // The folder's name comes first, so that a copy of a friend's folder is not taken for theirs.
  const Student* student = find_student(course, folder_name);
  if (student != nullptr) entry.student = *student;
  const std::optional<Assignment> stated = read_claim(entry.folder, course);
  const Assignment claim = stated.value_or(Assignment());
  if (student == nullptr) student = find_student(course, claim.student);
  entry.student = student != nullptr ? *student : Student{claim.student};
  if (student == nullptr && !course.roster.empty()) {
    return entry.flag("not-on-roster",
                      "To have it marked, name the folder after its student's ID.");
  }
  const int64_t seed =
      course.seed.value_or(student != nullptr ? seed_of_student(student->id) : claim.seed);
  entry.seed = seed;
  if (stated) flag_mismatch(entry, claim, seed);
  if (stated) take_release(entry, claim, course);
  entry.lab = choose_lab(claim, course);
  // Another machine has the instructor's lab in another place.
  if (stated && fs::path(claim.lab).filename() != fs::path(entry.lab).filename()) {
    entry.flag("other-lab", format("It was started for the lab {}.", quotation(claim.lab)));
  } else if (claim.seed == seed) {
    entry.key = claim.key;
  }
}

Entry entry_for(const fs::path& folder, const Course& course) {
  Entry entry{.folder = folder_with_work(folder)};
  try {
    identify(entry, name_of(folder), course);
  } catch (const std::exception& error) {
    entry.flag("broken", error.what());
  }
  return entry;
}

template <typename Value>
auto most_common(const std::map<Value, int>& counts) {
  return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
}

// Answers to an exam name their release only in a comment, which a student may well have deleted.
// Everybody sat the same exam, so what most of them say holds for all.
void find_release_of_exam(std::vector<Entry>& entries, const Course& course) {
  const auto is_exam = [](const Entry& entry) { return !entry.lab.empty() && !entry.release; };
  std::map<Version, int> counts;
  for (const Entry& entry : entries) {
    if (!is_exam(entry)) continue;
    try {
      counts[release_of_answers(read_small_file(entry.folder / answers_file_name))]++;
    } catch (const Error&) {
      // Marking the folder meets the same trouble, and reports it.
    }
  }
  const Version usual = counts.empty() ? first_release : most_common(counts)->first;
  for (Entry& entry : entries) {
    if (is_exam(entry)) entry.release = course.release.value_or(usual);
  }
}

// Full marks for last week's lab must not pass for this week's.
void flag_unusual_labs(std::vector<Entry>& entries) {
  std::map<std::string, int> counts;
  for (const Entry& entry : entries) counts[entry.lab] += entry.lab.empty() ? 0 : 1;
  const auto usual = most_common(counts);
  for (Entry& entry : entries) {
    if (entry.lab.empty() || counts[entry.lab] == usual->second) continue;
    entry.flag("other-lab", format("It is for {}, and most are for {}.", entry.lab, usual->first));
  }
}

// Moves the student's entries from `unclaimed` to the end of `ordered`.
void take_entries_of(const Student& student, std::vector<Entry>& unclaimed,
                     std::vector<Entry>& ordered) {
  const auto first =
      std::stable_partition(unclaimed.begin(), unclaimed.end(),
                            [&](const Entry& entry) { return entry.student.id != student.id; });
  const std::span<Entry> own(first, unclaimed.end());
  if (own.empty()) {
    ordered.push_back({.student = student});
    ordered.back().flag("missing", "No folder has this ID.");
  }
  for (Entry& entry : own) {
    if (own.size() > 1) entry.flag("duplicate", format("{} folders have this ID.", own.size()));
    ordered.push_back(std::move(entry));
  }
  unclaimed.erase(first, unclaimed.end());
}

}  // namespace

std::vector<Entry> match_folders(const std::vector<std::string>& folders, const Course& course) {
  std::vector<Entry> unclaimed;
  unclaimed.reserve(folders.size());
  for (const std::string& folder : folders) unclaimed.push_back(entry_for(folder, course));
  flag_unusual_labs(unclaimed);
  find_release_of_exam(unclaimed, course);
  std::vector<Entry> ordered;
  for (const Student& student : course.roster) take_entries_of(student, unclaimed, ordered);
  ordered.insert(ordered.end(), unclaimed.begin(), unclaimed.end());
  return ordered;
}

void flag_unusual_releases(std::vector<Entry>& entries) {
  std::map<Version, int> counts;
  std::map<Version, int64_t> totals;
  for (const Entry& entry : entries) {
    if (!entry.marks) continue;
    counts[*entry.release]++;
    totals[*entry.release] = std::max(totals[*entry.release], entry.marks->possible_points());
  }
  const auto usual = most_common(counts);
  for (Entry& entry : entries) {
    if (!entry.marks || entry.release == usual->first) continue;
    if (entry.marks->possible_points() == totals[usual->first]) continue;
    entry.flag("other-release",
               format("It names cortado {}, and is marked out of another total than those that "
                      "name {}. --release gives all the same questions.",
                      entry.release->text(), usual->first.text()));
  }
}

}  // namespace cortado::lab
