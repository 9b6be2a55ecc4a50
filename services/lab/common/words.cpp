#include "services/lab/common/words.hpp"

#include <algorithm>

#include "vm/base/format.hpp"

namespace cortado::lab {

std::string printable(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    const bool is_control = (code < ' ' || code == 0x7f) && letter != '\n' && letter != '\t';
    result += is_control ? format("\\x{:02x}", code) : std::string(1, letter);
  }
  return result;
}

std::string Table::text() const {
  std::vector<size_t> widths;
  for (const std::vector<std::string>& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i + 1 < row.size(); i++) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const std::vector<std::string>& row : rows_) {
    for (size_t i = 0; i < row.size(); i++) {
      if (widths[i] > 0 || !row[i].empty()) text += format("  {:{}}", row[i], widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string bar(uint64_t part, uint64_t whole) {
  constexpr uint64_t width = 20;
  const uint64_t filled = whole == 0 ? 0 : std::min(width, (part * width + whole - 1) / whole);
  return format("[{}{}]", std::string(filled, '#'), std::string(width - filled, '.'));
}

}  // namespace cortado::lab
