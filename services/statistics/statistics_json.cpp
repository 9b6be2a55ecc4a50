// The streams that nlohmann-json would bring in have constructors, which every start would run.
#define JSON_NO_IO
#include <nlohmann/json.hpp>

#include "services/statistics/statistics.hpp"
#include "vm/base/utf8.hpp"

namespace cortado {
namespace {

using Json = nlohmann::ordered_json;

Json with_figures(Json object, std::span<const Figure> figures) {
  for (const Figure& figure : figures) {
    object[std::string(figure.name)] =
        figure.type == FieldType::Bool ? Json(figure.value != 0) : Json(figure.value);
  }
  return object;
}

Json table_json(const StatisticsTable& table) {
  const bool is_list = table.shape == StatisticsTable::Shape::List;
  Json rows = is_list ? Json::array() : Json::object();
  for (const StatisticsRow& row : table.rows) {
    const std::string name = to_standard_utf8(row.name);
    if (is_list) {
      rows.push_back(with_figures(Json::object({{"name", name}}), row.figures));
    } else {
      rows[name] = with_figures(Json::object(), row.figures);
    }
  }
  return rows;
}

}  // namespace

std::string as_json(std::span<const StatisticsSection> sections) {
  Json all = Json::object();
  for (const StatisticsSection& section : sections) {
    Json object = with_figures(Json::object(), section.figures);
    for (const StatisticsTable& table : section.tables) {
      object[std::string(table.key)] = table_json(table);
    }
    all[std::string(section.key)] = std::move(object);
  }
  constexpr int indent = 2;
  return all.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace cortado
