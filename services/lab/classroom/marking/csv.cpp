#include "services/lab/classroom/marking/csv.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/classroom/spelling.hpp"

namespace cortado::lab {
namespace {

class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  bool has_more() const { return !rest_.empty(); }

  CsvRow read_row() {
    CsvRow row{.line = line_};
    do {
      row.cells.push_back(read_cell(row));
    } while (take(separator_));
    take('\n');
    return row;
  }

 private:
  char next() {
    const char letter = rest_.front();
    rest_.remove_prefix(1);
    if (letter == '\n') line_++;
    return letter;
  }

  bool take(char wanted) { return rest_.starts_with(wanted) && next() == wanted; }

  std::string read_cell(CsvRow& row) {
    while (take(' ')) {
    }
    std::string cell = take('"') ? read_quoted(row) : "";
    while (has_more() && rest_.front() != separator_ && rest_.front() != '\n') cell += next();
    return trimmed(cell);
  }

  // Inside quotes, two of them stand for one.
  std::string read_quoted(CsvRow& row) {
    std::string text;
    while (has_more()) {
      const char letter = next();
      if (letter == '"' && !take('"')) return text;
      text += letter;
    }
    row.has_open_quote = true;
    return text;
  }

  std::string_view rest_;
  char separator_;
  int line_ = 1;
};

std::string csv_cell(std::string text) {
  text = as_utf8(text);
  if (text != "-" && trimmed(text).find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  return '"' + replaced(text, "\"", "\"\"") + '"';
}

}  // namespace

std::vector<CsvRow> read_csv(std::string_view text, char separator) {
  const std::string lines = with_unix_line_ends(without_byte_order_mark(text));
  std::vector<CsvRow> rows;
  for (CsvReader reader(lines, separator); reader.has_more();) {
    CsvRow row = reader.read_row();
    if (!std::ranges::all_of(row.cells, &std::string::empty)) rows.push_back(std::move(row));
  }
  return rows;
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::vector<std::string> written(cells.size());
  std::ranges::transform(cells, written.begin(), csv_cell);
  return join_text(written, ",") + "\r\n";
}

}  // namespace cortado::lab
