#include "services/lab/classroom/marking/upload.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "services/common/text.hpp"
#include "services/lab/classroom/marking/csv.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

using Cells = std::vector<std::string>;

bool is_worksheet(const Roster& roster) {
  return roster.has_column("Identifier") && roster.has_column("Grade");
}

// Canvas knows an assignment by the number after its name: "Lab 4 (98765)".
std::string heading_of_marks(const Roster& roster, const std::string& column) {
  if (is_worksheet(roster)) return "Grade";
  const auto found = std::ranges::find_if(roster.headings, [&](const std::string& heading) {
    return lower_case(heading + " (").starts_with(lower_case(column) + " (");
  });
  return found != roster.headings.end() ? *found : column;
}

Cells copied_columns(const Roster& roster) {
  if (is_worksheet(roster)) return {"Identifier", "Full name", "Last modified (grade)"};
  if (roster.is_from_canvas()) return {"Student", "ID", "SIS User ID", "SIS Login ID", "Section"};
  Cells columns;
  for (const Student& student : roster.students) {
    for (const Student::Id& id : student.ids) {
      if (std::ranges::count(columns, id.column) == 0) columns.push_back(id.column);
    }
  }
  return columns;
}

// 0 if the cell has none. Some locales write a decimal comma.
double maximum_in(const std::string& cell) {
  return std::strtod(replaced(cell, ",", ".").c_str(), nullptr);
}

std::string to_hundredths(double value) { return format("{}", std::round(value * 100) / 100); }

}  // namespace

std::string upload_csv(const std::vector<Entry>& entries, const Roster& roster,
                       const std::string& column) {
  const std::string heading = heading_of_marks(roster, column);
  double maximum =
      maximum_in(is_worksheet(roster) ? roster.cell(roster.students[0].cells, "Maximum Grade")
                                      : roster.cell(roster.points_possible, heading));
  // Students' totals differ if some have a question that has drifted.
  int64_t highest_total = 0;
  for (const Entry& entry : entries) {
    if (entry.marks) highest_total = std::max(highest_total, entry.marks->possible_points());
  }
  if (maximum <= 0) maximum = static_cast<double>(highest_total);

  const Cells copied = copied_columns(roster);
  Cells row = copied;
  std::ranges::replace(row, "", "id");  // of a roster without headings
  row.push_back(heading);
  std::string text = csv_line(row);
  if (roster.is_from_canvas()) {
    text += csv_line({"Points Possible", "", "", "", "", to_hundredths(maximum)});
  }
  for (const Entry& entry : entries) {
    const bool is_settled = entry.marks && entry.marks->possible_points() > 0 &&
                            !entry.has_flag("duplicate") && !entry.has_flag("other-lab");
    if (!is_settled) continue;
    std::ranges::transform(copied, row.begin(), [&](const std::string& name) {
      return name.empty() ? entry.student.id : roster.cell(entry.student.cells, name);
    });
    row.back() = to_hundredths(maximum * static_cast<double>(entry.marks->points()) /
                               static_cast<double>(entry.marks->possible_points()));
    text += csv_line(row);
  }
  return text;
}

}  // namespace cortado::lab
