#include "services/logging/json_writer.hpp"
#include "services/statistics/statistics.hpp"

namespace cortado {
namespace {

void write_figures(JsonWriter& json, std::span<const Figure> figures) {
  for (const Figure& figure : figures) {
    if (figure.type == FieldType::Bool) {
      json.field(figure.name, figure.value != 0);
    } else {
      json.field(figure.name, figure.value);
    }
  }
}

void write_list(JsonWriter& json, const StatisticsTable& table) {
  json.array(table.key, [&] {
    for (const StatisticsRow& row : table.rows) {
      json.object("", [&] {
        json.field("name", row.name);
        write_figures(json, row.figures);
      });
    }
  });
}

void write_map(JsonWriter& json, const StatisticsTable& table) {
  json.object(table.key, [&] {
    for (const StatisticsRow& row : table.rows) {
      json.object(row.name, [&] { write_figures(json, row.figures); });
    }
  });
}

void write_section(JsonWriter& json, const StatisticsSection& section) {
  json.object(section.key, [&] {
    write_figures(json, section.figures);
    for (const StatisticsTable& table : section.tables) {
      table.shape == StatisticsTable::Shape::List ? write_list(json, table)
                                                  : write_map(json, table);
    }
  });
}

}  // namespace

std::string as_json(std::span<const StatisticsSection> sections) {
  JsonWriter json;
  json.object("", [&] {
    for (const StatisticsSection& section : sections) write_section(json, section);
  });
  return json.indented_text() + "\n";
}

}  // namespace cortado
