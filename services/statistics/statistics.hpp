// Statistics as plain data, from which both the text and the JSON are made.
//
//   section "tlab"     figures: allocated_bytes, refills ...
//     table "threads"    row "main"      figures
//                        row "worker-1"  figures
//
// To add a section, write a function that returns one, and list it in sections.cpp.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vm/base/events.hpp"

namespace cortado {

struct Figure {
  FieldType type;  // Bool, Int, Bytes or Nanos
  std::string_view name;
  int64_t value;
  std::string_view help;
};

struct StatisticsRow {
  std::string name;  // any text, in modified UTF-8
  std::vector<Figure> figures;
};

struct StatisticsTable {
  // In JSON, a list has objects with a "name", and a map has the names as its keys.
  enum class Shape : uint8_t { List, Map };

  std::string_view key;
  std::string_view row_title;
  Shape shape = Shape::List;
  std::vector<StatisticsRow> rows;
};

struct StatisticsSection {
  std::string_view key;
  std::string_view title;
  std::vector<Figure> figures;
  std::vector<StatisticsTable> tables;
};

std::string as_text(const StatisticsSection& section);
// One object, with a member for each section.
std::string as_json(std::span<const StatisticsSection> sections);

}  // namespace cortado
