// Laying out what is shown on a terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cortado::lab {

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
