// Reading what the user types, and laying out what is shown.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cortado::lab {

std::vector<std::string> split_words(std::string_view line);
// Without their line ends, of either kind, and without a byte order mark.
std::vector<std::string> split_lines(std::string_view text);
// In decimal, or in hexadecimal after 0x.
std::optional<int64_t> parse_number(std::string_view word);

// Spells out the control characters that would let a program's text command the terminal.
std::string printable(std::string_view text);

// Columns as wide as their widest cell. A row's last cell takes no part in that.
class Table {
 public:
  void add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }
  bool is_empty() const { return rows_.empty(); }
  std::string text() const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

// "[#####.....]"
std::string bar(uint64_t part, uint64_t whole);

}  // namespace cortado::lab
