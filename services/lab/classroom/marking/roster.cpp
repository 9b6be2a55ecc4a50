#include "services/lab/classroom/marking/roster.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>

#include "services/common/text.hpp"
#include "services/lab/classroom/hash.hpp"
#include "services/lab/classroom/marking/csv.hpp"
#include "services/lab/classroom/spelling.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

constexpr size_t no_column = SIZE_MAX;
constexpr std::string_view separators = "\t;,";

struct Layout {
  std::vector<CsvRow> rows;  // those below the headings
  size_t id = 0;
  size_t name = 1;
  size_t last_name = no_column;
};

std::string canonical_heading(const std::string& cell) {
  std::string heading = lower_case(cell);
  std::erase_if(heading, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return heading;
}

// The earlier in `headings`, the better.
size_t find_column(const CsvRow& row, std::initializer_list<std::string_view> headings) {
  for (const std::string_view heading : headings) {
    const auto found = std::ranges::find(row.cells, heading, canonical_heading);
    if (found != row.cells.end()) return found - row.cells.begin();
  }
  return no_column;
}

// Whatever stands above the headings is a title.
std::optional<Layout> layout_by_headings(const std::vector<CsvRow>& rows) {
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const size_t id = find_column(
        *row, {"studentid", "id", "sid", "idnumber", "studentnumber", "username", "login"});
    if (id == no_column) continue;
    Layout layout{{row + 1, rows.end()}, id};
    layout.name = find_column(*row, {"name", "fullname", "studentname", "student"});
    if (layout.name != no_column) return layout;
    layout.name = find_column(*row, {"firstname", "givenname"});
    layout.last_name = find_column(*row, {"lastname", "surname", "familyname"});
    return layout;
  }
  return std::nullopt;
}

Layout find_layout(std::string_view text) {
  for (const char separator : separators) {
    if (std::optional<Layout> layout = layout_by_headings(read_csv(text, separator)))
      return *layout;
  }
  // An ID holds no separator, so the first one in the text is the real one.
  const size_t first = text.find_first_of(separators);
  return {read_csv(text, first == std::string_view::npos ? ',' : text[first])};
}

std::string cell_at(const CsvRow& row, size_t column) {
  if (column >= row.cells.size()) return "";
  return trimmed(replaced(row.cells[column], "\u00a0", " "));
}

std::string fault_of(const CsvRow& row, const Student& student) {
  if (row.has_open_quote) return "a quotation mark is never closed";
  if (student.id.empty()) return "there is no ID";
  if (student.id.find_first_of(" \t\n,;") == std::string::npos) return "";
  return format("{} is not an ID, which is one word. Give the column of IDs the heading 'id'",
                quotation(student.id));
}

}  // namespace

std::vector<Student> read_roster(std::string_view text, const std::string& file_name) {
  require_plain_text(text, file_name);
  const Layout layout = find_layout(text);
  std::vector<Student> students;
  std::map<std::string, int> lines_by_id;
  for (const CsvRow& row : layout.rows) {
    if (row.cells[0].starts_with('#')) continue;
    const Student student{cell_at(row, layout.id), trimmed(cell_at(row, layout.name) + " " +
                                                           cell_at(row, layout.last_name))};
    std::string fault = fault_of(row, student);
    const auto [earlier, is_new] = lines_by_id.emplace(canonical_id(student.id), row.line);
    if (!is_new) fault = format("{} is on line {} too", quotation(student.id), earlier->second);
    if (!fault.empty()) throw Error(format("{}, line {}: {}.", file_name, row.line, fault));
    students.push_back(student);
  }
  if (students.empty()) {
    throw Error(format("{} has no students. Give each a line, with an ID and a name.", file_name));
  }
  return students;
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
