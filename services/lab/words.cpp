#include "services/lab/words.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <sstream>

#include "services/launcher/text.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {

std::vector<std::string> split_words(std::string_view line) {
  std::istringstream stream{std::string(line)};
  return {std::istream_iterator<std::string>(stream), {}};
}

std::vector<std::string> split_lines(std::string_view text) {
  std::istringstream stream{std::string(without_byte_order_mark(text))};
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line); lines.push_back(line)) {
    if (line.ends_with('\r')) line.pop_back();
  }
  return lines;
}

std::optional<int64_t> parse_number(std::string_view word) {
  const bool is_hexadecimal = word.starts_with("0x");
  if (is_hexadecimal) word.remove_prefix(2);
  int64_t value = 0;
  const char* end = word.data() + word.size();
  const std::from_chars_result read =
      std::from_chars(word.data(), end, value, is_hexadecimal ? 16 : 10);
  if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
  return value;
}

std::string printable(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    const bool is_control = (code < ' ' || code == 0x7f) && letter != '\n' && letter != '\t';
    is_control ? result += format("\\x{:02x}", code) : result += letter;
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
