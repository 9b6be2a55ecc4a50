#include "services/lab/classroom/marking/gradebook.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "services/common/wording.hpp"
#include "services/lab/classroom/marking/csv.hpp"
#include "services/lab/classroom/spelling.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/common/words.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

using Cells = std::vector<std::string>;

const Marks& marks_of(const Entry& entry) {
  static const Marks none;
  return entry.marks ? *entry.marks : none;
}

// Names may depend on the seed, so no one entry need have them all.
Cells question_names(const std::vector<Entry>& entries) {
  Cells names;
  for (const Entry& entry : entries) {
    for (const Mark& mark : marks_of(entry).marks) {
      if (std::ranges::count(names, mark.question.name) == 0) names.push_back(mark.question.name);
    }
  }
  return names;
}

std::string cell_for(const Entry& entry, const std::string& question) {
  for (const Mark& mark : marks_of(entry).marks) {
    if (mark.question.name != question) continue;
    if (mark.is_marked()) return std::to_string(mark.points());
    return mark.verdict == Mark::Verdict::Prose ? mark.given : "unmarked: " + mark.given;
  }
  return "";
}

// Work that was not marked has no score, which a spreadsheet tells from a score of 0.
Cells row_for(const Entry& entry, const Cells& questions) {
  Cells row = {entry.student.id,
               entry.student.name,
               entry.status(),
               entry.marks ? std::to_string(entry.marks->points()) : "",
               entry.marks ? std::to_string(entry.marks->possible_points()) : "",
               entry.lab,
               entry.seed ? std::to_string(*entry.seed) : "",
               entry.folder,
               join_text(entry.notes, " ")};
  for (const std::string& question : questions) row.push_back(cell_for(entry, question));
  return row;
}

Json gradescope_test(const Mark& mark) {
  const bool is_prose = mark.verdict == Mark::Verdict::Prose;
  Json test = {
      {"name", mark.question.name},
      {"output", format("{}\n{}", mark.question.prompt, is_prose ? mark.given : mark.advice)},
      {"output_format", "text"}};
  if (!mark.is_marked()) return test;
  test["score"] = mark.points();
  test["max_score"] = mark.question.points;
  test["status"] = mark.is_right() ? "passed" : "failed";
  return test;
}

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

}  // namespace

bool Entry::has_flag(const std::string& word) const { return std::ranges::count(flags, word) > 0; }

void Entry::take(const Marks& given) {
  marks = given;
  notes.insert(notes.end(), given.complaints.begin(), given.complaints.end());
  if (!given.complaints.empty()) flags.emplace_back("unread-lines");
  if (!given.student_trouble.empty()) flag("run-failed", given.student_trouble);
  flag_unmarked(*this, given, release.value_or(this_release()));
  std::vector<std::string> misses;
  for (const Mark& mark : given.marks) {
    if (mark.near_miss.empty()) continue;
    misses.push_back(
        format("{}: {} is close. {}", mark.question.name, quotation(mark.given), mark.near_miss));
  }
  if (!misses.empty()) flag("near-miss", join_text(misses, " "));
}

std::string Entry::status() const { return flags.empty() ? "ok" : join_text(flags, " "); }

std::string gradebook_csv(const std::vector<Entry>& entries) {
  const Cells questions = question_names(entries);
  Cells headings = {"id", "name", "status", "score", "max_score", "lab", "seed", "folder", "notes"};
  headings.insert(headings.end(), questions.begin(), questions.end());
  // Without a byte order mark, Excel garbles every name that is not ASCII.
  std::string text = "\ufeff" + csv_line(headings);
  for (const Entry& entry : entries) text += csv_line(row_for(entry, questions));
  return text;
}

std::string gradescope_json(const Entry& entry) {
  Json tests = Json::array();
  for (const Mark& mark : marks_of(entry).marks) tests.push_back(gradescope_test(mark));
  return to_text({{"score", marks_of(entry).points()},
                  {"output", join_text(entry.notes, "\n")},
                  {"output_format", "text"},
                  {"tests", tests},
                  {"extra_data",
                   {{"id", entry.student.id},
                    {"name", entry.student.name},
                    {"status", entry.status()},
                    {"folder", entry.folder.native()}}}});
}

std::string gradebook_summary(const std::vector<Entry>& entries) {
  Table table;
  int64_t marked = 0;
  int64_t flagged = 0;
  for (const Entry& entry : entries) {
    marked += entry.marks ? 1 : 0;
    flagged += entry.flags.empty() ? 0 : 1;
    const Marks& marks = marks_of(entry);
    table.add({entry.student.id.empty() ? entry.folder.native() : entry.student.id,
               entry.marks ? format("{}/{}", marks.points(), marks.possible_points()) : "-",
               entry.status(), entry.notes.empty() ? "" : split_lines(entry.notes[0]).at(0)});
  }
  return printable(
      format("{}\nMarked {}. Flagged: {}.\n", table.text(), counted(marked, "folder"), flagged));
}

}  // namespace cortado::lab
