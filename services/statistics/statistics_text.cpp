#include <algorithm>

#include "services/statistics/statistics.hpp"
#include "vm/base/format.hpp"
#include "vm/base/units.hpp"
#include "vm/base/utf8.hpp"

namespace cortado {
namespace {

using Cells = std::vector<std::string>;

std::string value_text(const Figure& figure) {
  if (figure.type == FieldType::Bool) return figure.value != 0 ? "yes" : "no";
  if (figure.type != FieldType::Nanos) return std::to_string(figure.value);
  return format("{:.3f}ms", static_cast<double>(figure.value) / nanos_per_milli);
}

// A name stays on its line, and cannot send commands to the terminal.
std::string printable(std::string_view name) {
  std::string text;
  for (const char letter : to_standard_utf8(name)) {
    const auto code = static_cast<unsigned char>(letter);
    const bool is_control = code < ' ' || code == 0x7f;
    text += is_control ? format("\\u{:04x}", code) : std::string(1, letter);
  }
  return text;
}

// The last cell of a line is a name, of any length. The others are right-aligned.
std::string aligned(std::span<const Cells> lines) {
  std::vector<size_t> widths(lines.front().size() - 1);
  for (const Cells& cells : lines) {
    for (size_t i = 0; i < widths.size(); i++) widths[i] = std::max(widths[i], cells[i].size());
  }
  std::string text;
  for (const Cells& cells : lines) {
    for (size_t i = 0; i < widths.size(); i++) text += format("  {:>{}}", cells[i], widths[i]);
    text += format("  {}\n", cells.back());
  }
  return text;
}

std::string table_text(const StatisticsTable& table) {
  std::vector<Cells> lines(1);
  for (const Figure& figure : table.rows.front().figures) lines[0].emplace_back(figure.name);
  lines[0].emplace_back(table.row_title);
  for (const StatisticsRow& row : table.rows) {
    Cells& cells = lines.emplace_back();
    for (const Figure& figure : row.figures) cells.push_back(value_text(figure));
    cells.push_back(printable(row.name));
  }
  return aligned(lines);
}

}  // namespace

std::string as_text(const StatisticsSection& section) {
  std::string text = format("{}:\n", section.title);
  for (const Figure& figure : section.figures) {
    text += format("  {:<22}{:>14}  {}\n", figure.name, value_text(figure), figure.help);
  }
  for (const StatisticsTable& table : section.tables) {
    if (!table.rows.empty()) text += "\n" + table_text(table);
  }
  return text;
}

}  // namespace cortado
