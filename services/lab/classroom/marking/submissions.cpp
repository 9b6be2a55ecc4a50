#include "services/lab/classroom/marking/submissions.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "services/common/text.hpp"
#include "services/lab/classroom/marking/answers_file.hpp"
#include "services/lab/classroom/marking/downloads.hpp"
#include "services/lab/classroom/spelling.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

// What the work says of itself. Answers that come without their folder have only their heading.
struct Claim {
  Assignment assignment;
  bool has_folder = false;

  bool has_seed() const { return has_folder || !assignment.student.empty(); }
};

Claim read_claim(const Files& work) {
  if (work.contains(assignment_file_name)) {
    return {parse_assignment(work.at(assignment_file_name), assignment_file_name), true};
  }
  if (work.contains(project_file_name)) {
    return {{.student = text_at(from_text(work.at(project_file_name)), "student")}};
  }
  if (!work.contains(answers_file_name)) return {};
  const AnswersHeading heading = read_heading(work.at(answers_file_name));
  Assignment assignment{.seed = seed_of_student(heading.student),
                        .student = as_utf8(heading.student),
                        .release = heading.release};
  for (const Manifest& stock : stock_labs()) {
    if (stock.title == heading.title) assignment.lab = stock.name;
  }
  return {assignment};
}

// A system's own number means something only in that system's own column.
const Student* find_sender(const Sender& sender, const Roster& roster) {
  const Student* student = nullptr;
  if (sender.system == Sender::System::Moodle)
    student = roster.find_in("Identifier", sender.number);
  if (sender.system == Sender::System::Canvas) student = roster.find_in("ID", sender.number);
  if (student == nullptr) student = roster.find_by_name(sender.name);
  for (const std::string& name : sender.names) {
    if (student == nullptr && sender.system == Sender::System::None) student = roster.find(name);
  }
  return student;
}

const Student::Id* id_with_seed(const Student& student, int64_t seed) {
  const auto found = std::ranges::find(
      student.ids, seed, [](const Student::Id& id) { return seed_of_student(id.value); });
  return found == student.ids.end() ? nullptr : &*found;
}

std::string choose_lab(const Assignment& claim, const Course& course) {
  if (!course.lab.empty()) return course.lab;
  for (const Manifest& stock : stock_labs()) {
    if (stock.name == claim.lab) return stock.name;
  }
  if (claim.lab.empty()) throw Error("It does not say which lab it is for. Give that with --lab.");
  throw Error(format("{} is not a stock lab. Give its path with --lab.", quotation(claim.lab)));
}

// Any ID of the student's own may have given the seed, unless the instructor has chosen a column.
void take_seed(Entry& entry, const Claim& claim, const Course& course) {
  const Assignment& stated = claim.assignment;
  const bool has_roster = !course.roster.students.empty();
  if (!course.seed && !has_roster && !claim.has_seed()) {
    throw Error(format("It has no {}, so its seed is unknown. Give --roster or --seed.",
                       assignment_file_name));
  }
  const Student::Id* own = id_with_seed(entry.student, stated.seed);
  const bool is_believed =
      !has_roster || (claim.has_seed() && own != nullptr && !course.roster.has_chosen_column);
  entry.seed = course.seed.value_or(is_believed ? stated.seed : seed_of_student(entry.student.id));
  if (!has_roster && !course.seed) entry.vm_seed = stated.vm_seed;
  if (!claim.has_seed() || entry.seed == stated.seed) return;

  std::string remedy;
  if (has_roster && !course.seed) {
    remedy = own != nullptr ? format(" --id-column {} would match.", shell_word(own->column))
                            : " No column of the roster gives this student that seed.";
  }
  entry.flag("seed-mismatch",
             format("It was started with seed {}{}, and is marked with seed {}.{}", stated.seed,
                    stated.student.empty() ? "" : " for " + quotation(stated.student), *entry.seed,
                    remedy));
}

void take_release(Entry& entry, const Assignment& claim, const Course& course) {
  entry.release = course.release.value_or(claim.release);
  if (entry.release == claim.release) return;
  entry.flag("other-release", format("It names cortado {}, and is marked as set by {}.",
                                     claim.release.text(), entry.release->text()));
}

void identify(Entry& entry, const Submission& submission, const Course& course) {
  // The names of the files come first, so that a copy of a friend's folder is not taken for theirs.
  const Student* student = find_sender(submission.sender, course.roster);
  entry.student = student != nullptr ? *student : Student{.name = submission.sender.name};
  if (!submission.trouble.empty()) entry.flag("unread-files", submission.trouble);
  if (submission.work.empty()) throw Error("There is no work in it.");
  const Claim claim = read_claim(submission.work);
  const Assignment& stated = claim.assignment;
  if (student == nullptr) student = course.roster.find(stated.student);
  entry.student = student != nullptr ? *student : Student{stated.student, submission.sender.name};
  if (student == nullptr && !course.roster.students.empty()) {
    return entry.flag("not-on-roster",
                      "To have it marked, name the folder after its student's ID.");
  }
  if (!submission.other_place.empty()) {
    entry.flag("several", format("There are also answers in {}.", submission.other_place));
  }
  if (course.is_code) {
    entry.lab = course.lab;
    return;
  }
  take_seed(entry, claim, course);
  if (claim.has_seed()) take_release(entry, stated, course);
  entry.lab = choose_lab(stated, course);
  // Another machine has the instructor's lab in another place.
  const bool is_other = fs::path(stated.lab).filename() != fs::path(entry.lab).filename();
  // An instructor's copy of a stock lab may well have kept its title.
  if (is_other &&
      (claim.has_folder || (!stated.lab.empty() && fs::path(entry.lab).is_relative()))) {
    entry.flag("other-lab", format("It was started for the lab {}.", quotation(stated.lab)));
  } else if (stated.seed == entry.seed) {
    entry.key = stated.key;
  }
}

Entry entry_for(const Submission& submission, const Course& course) {
  Entry entry{.folder = submission.place, .work = submission.work};
  try {
    identify(entry, submission, course);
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
    if (is_exam(entry) && entry.work.contains(answers_file_name)) {
      counts[read_heading(entry.work.at(answers_file_name)).release]++;
    }
  }
  const Version usual = counts.empty() ? first_release : most_common(counts)->first;
  for (Entry& entry : entries) {
    if (is_exam(entry)) entry.release = course.release.value_or(usual);
  }
}

// Work that names no ID was most likely started with the one that the others have used.
void guess_unstated_seeds(std::vector<Entry>& entries, const Course& course) {
  if (course.seed || course.is_code || course.roster.has_chosen_column) return;
  std::map<ptrdiff_t, int> counts;  // by the place among a student's IDs
  for (const Entry& entry : entries) {
    const Student::Id* id = id_with_seed(entry.student, entry.seed.value_or(-1));
    if (id != nullptr && entry.release && !entry.has_flag("seed-mismatch")) {
      counts[id - entry.student.ids.data()]++;
    }
  }
  for (Entry& entry : entries) {
    const std::vector<Student::Id>& ids = entry.student.ids;
    if (entry.lab.empty() || entry.release || ids.size() < 2) continue;
    const ptrdiff_t usual = counts.empty() ? 0 : most_common(counts)->first;
    const Student::Id& id = ids[std::min(usual, std::ssize(ids) - 1)];
    entry.seed = seed_of_student(id.value);
    entry.flag("seed-guessed", format("It names no ID, and is marked with that of the column {}. "
                                      "--id-column settles it.",
                                      quotation(id.column)));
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
  const auto is_id = [&](const std::string& word) { return course.roster.find(word) != nullptr; };
  std::vector<Entry> unclaimed;
  for (const Submission& submission : find_submissions(folders, is_id)) {
    unclaimed.push_back(entry_for(submission, course));
  }
  flag_unusual_labs(unclaimed);
  guess_unstated_seeds(unclaimed, course);
  find_release_of_exam(unclaimed, course);
  std::vector<Entry> ordered;
  for (const Student& student : course.roster.students)
    take_entries_of(student, unclaimed, ordered);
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
