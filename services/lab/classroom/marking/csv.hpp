// Comma-separated values, as spreadsheets save and open them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cortado::lab {

struct CsvRow {
  int line = 0;  // where it begins, from 1
  std::vector<std::string> cells;
  bool has_open_quote = false;  // it swallowed the rest of the text
};

// Cells are trimmed, and rows with nothing in them are left out.
std::vector<CsvRow> read_csv(std::string_view text, char separator);

// One line. A cell that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace cortado::lab
