#include "services/lab/classroom/marking/roster.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

#include "services/common/text.hpp"
#include "services/lab/classroom/hash.hpp"
#include "services/lab/classroom/marking/csv.hpp"
#include "services/lab/classroom/spelling.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

using Cells = std::vector<std::string>;

constexpr size_t no_column = SIZE_MAX;
constexpr std::string_view separators = "\t;,";

// The earlier, the likelier to be the one that students know. Canvas's own "ID" they never see.
constexpr std::string_view id_headings[] = {"sisuserid",    "studentid",     "id",        "sid",
                                            "idnumber",     "studentnumber", "username",  "login",
                                            "sisloginid",   "loginid",       "netid",     "userid",
                                            "emailaddress", "email",         "identifier"};

struct Layout {
  std::vector<CsvRow> rows;  // those below the headings
  Cells headings;
  std::vector<size_t> ids = {0};
  size_t name = 1;
  size_t last_name = no_column;
};

// Bytes beyond ASCII stay, so that names in other scripts differ.
std::string letters_of(std::string_view text) {
  std::string result = lower_case(with_plain_punctuation(text));
  std::erase_if(result,
                [](unsigned char letter) { return isascii(letter) && isalnum(letter) == 0; });
  return result;
}

size_t find_column(const Cells& row, std::initializer_list<std::string_view> headings) {
  for (const std::string_view heading : headings) {
    const auto found = std::ranges::find(row, letters_of(heading), letters_of);
    if (found != row.end()) return found - row.begin();
  }
  return no_column;
}

std::vector<size_t> id_columns(const Cells& row, const std::string& chosen) {
  std::vector<size_t> columns;
  const auto add = [&](std::string_view heading) {
    const size_t column = heading.empty() ? no_column : find_column(row, {heading});
    if (column != no_column && std::ranges::count(columns, column) == 0) columns.push_back(column);
  };
  add(chosen);
  std::ranges::for_each(id_headings, add);
  return columns;
}

// Whatever stands above the headings is a title.
std::optional<Layout> layout_by_headings(const std::vector<CsvRow>& rows,
                                         const std::string& id_column) {
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    Layout layout{.headings = row->cells, .ids = id_columns(row->cells, id_column)};
    if (layout.ids.empty()) continue;
    layout.rows = {row + 1, rows.end()};
    layout.name = find_column(row->cells, {"name", "fullname", "studentname", "student"});
    if (layout.name != no_column) return layout;
    layout.name = find_column(row->cells, {"firstname", "givenname"});
    layout.last_name = find_column(row->cells, {"lastname", "surname", "familyname"});
    return layout;
  }
  return std::nullopt;
}

Layout find_layout(std::string_view text, const std::string& id_column) {
  std::optional<Layout> widest;
  for (const char separator : separators) {
    std::optional<Layout> layout = layout_by_headings(read_csv(text, separator), id_column);
    if (layout && (!widest || layout->headings.size() > widest->headings.size())) widest = layout;
  }
  if (widest) return *widest;
  // An ID holds no separator, so the first one in the text is the real one.
  const size_t first = text.find_first_of(separators);
  return {read_csv(text, first == std::string_view::npos ? ',' : text[first])};
}

std::string cell_at(const Cells& row, size_t column) {
  return column < row.size() ? trimmed(replaced(row[column], "\u00a0", " ")) : "";
}

Student read_student(const CsvRow& row, const Layout& layout) {
  Student student{
      .name = trimmed(cell_at(row.cells, layout.name) + " " + cell_at(row.cells, layout.last_name)),
      .cells = row.cells};
  for (const size_t column : layout.ids) {
    const std::string heading = cell_at(layout.headings, column);
    std::string value = cell_at(row.cells, column);
    // Moodle's worksheet has "Participant 880".
    if (letters_of(heading) == "identifier") value.erase(0, value.rfind(' ') + 1);
    // A table that has been through a script may have 20417001.0.
    if (value.ends_with(".0") && value.find_first_not_of("0123456789") == value.size() - 2) {
      value.resize(value.size() - 2);
    }
    if (value.empty()) continue;
    student.ids.push_back({heading, value});
    const bool is_address = letters_of(heading).starts_with("email");
    if (is_address) student.ids.push_back({heading, value.substr(0, value.find('@'))});
  }
  if (!student.ids.empty()) student.id = student.ids[0].value;
  return student;
}

// A spreadsheet turns a long number into 2.04E+07, and the digits are then lost.
bool is_rounded(const std::string& id) {
  return lower_case(id).find("e+") != std::string::npos && isdigit(id[0]) != 0;
}

std::string fault_of(const CsvRow& row, const Student& student) {
  if (row.has_open_quote) return "a quotation mark is never closed";
  if (student.id.empty()) return "there is no ID";
  if (is_rounded(student.id)) {
    return format(
        "a spreadsheet has rounded an ID to {}. Export the roster again, with the IDs as text",
        quotation(student.id));
  }
  if (student.id.find_first_of(" \t\n,;") == std::string::npos) return "";
  return format("{} is not an ID, which is one word. Name the column of IDs with --id-column",
                quotation(student.id));
}

template <typename Fits>
const Student* only_one(const std::vector<Student>& students, Fits fits) {
  if (std::ranges::count_if(students, fits) != 1) return nullptr;
  return &*std::ranges::find_if(students, fits);
}

}  // namespace

bool Roster::has_column(std::string_view heading) const {
  return find_column(headings, {heading}) != no_column;
}

std::string Roster::cell(const Cells& row, std::string_view heading) const {
  return cell_at(row, find_column(headings, {heading}));
}

const Student* Roster::find(std::string_view id) const {
  const std::string wanted = canonical_id(id);
  const Student* by_main_id =
      only_one(students, [&](const Student& each) { return canonical_id(each.id) == wanted; });
  return by_main_id != nullptr ? by_main_id : find_in("", id);
}

const Student* Roster::find_in(std::string_view heading, std::string_view id) const {
  const std::string wanted = canonical_id(id);
  return only_one(students, [&](const Student& student) {
    return std::ranges::any_of(student.ids, [&](const Student::Id& each) {
      return canonical_id(each.value) == wanted &&
             (heading.empty() || letters_of(each.column) == letters_of(heading));
    });
  });
}

const Student* Roster::find_by_name(std::string_view name) const {
  const std::string wanted = letters_of(name);
  return only_one(students, [&](const Student& student) {
    // Wherever the given names end, the family name may have been put first.
    const std::string own = letters_of(student.name);
    return !own.empty() && own.size() == wanted.size() &&
           (own + own).find(wanted) != std::string::npos;
  });
}

Roster read_roster(std::string_view text, const std::string& file_name,
                   const std::string& id_column) {
  require_utf8(text, file_name);
  const Layout layout = find_layout(text, id_column);
  Roster roster{.headings = layout.headings, .has_chosen_column = !id_column.empty()};
  if (roster.has_chosen_column && !roster.has_column(id_column)) {
    throw Error(
        format("{} has no column {}.{}", file_name, quotation(id_column),
               layout.headings.empty() ? "" : " It has " + join_text(layout.headings, ", ") + "."));
  }
  std::map<std::string, int> lines_by_id;
  for (const CsvRow& row : layout.rows) {
    if (row.cells[0].starts_with('#') || row.cells == layout.headings) continue;
    const Student student = read_student(row, layout);
    // Below its headings, Canvas has rows about the assignments.
    if (roster.is_from_canvas() && student.ids.empty() && roster.students.empty()) {
      if (!student.name.empty()) roster.points_possible = row.cells;
      continue;
    }
    std::string fault = fault_of(row, student);
    const auto [earlier, is_new] = lines_by_id.emplace(canonical_id(student.id), row.line);
    if (!is_new) fault = format("{} is on line {} too", quotation(student.id), earlier->second);
    if (!fault.empty()) throw Error(format("{}, line {}: {}.", file_name, row.line, fault));
    roster.students.push_back(student);
  }
  if (roster.students.empty()) {
    throw Error(format("{} has no students. Give each a line, with an ID and a name.", file_name));
  }
  return roster;
}

std::string canonical_id(std::string_view id) {
  std::string result = lower_case(trimmed(id));
  if (result.find_first_not_of("0123456789") == std::string::npos) {
    result.erase(0, std::min(result.find_first_not_of('0'), result.size() - 1));
  }
  return result;
}

// Nine digits, so that a seed can be read out and typed.
int64_t seed_of_student(std::string_view id) {
  return static_cast<int64_t>(hash_of(canonical_id(id)) % 1'000'000'000);
}

}  // namespace cortado::lab
