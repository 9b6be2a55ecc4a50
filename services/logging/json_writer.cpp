#include "services/logging/json_writer.hpp"

// The streams that nlohmann-json would bring in have constructors, which every start would run.
#define JSON_NO_IO
#include <nlohmann/json.hpp>

#include "vm/base/utf8.hpp"

namespace cortado {
namespace {

using Json = nlohmann::ordered_json;

std::string in_quotes(std::string_view text) {
  return Json(to_standard_utf8(text)).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

void JsonWriter::object(std::string_view key, FunctionRef<void()> write_members) {
  raw(key, "{");
  write_members();
  text_ += '}';
}

void JsonWriter::array(std::string_view key, FunctionRef<void()> write_elements) {
  raw(key, "[");
  write_elements();
  text_ += ']';
}

void JsonWriter::raw(std::string_view key, std::string_view json) {
  if (!text_.empty() && text_.back() != '{' && text_.back() != '[') text_ += ',';
  if (!key.empty()) text_ += in_quotes(key) + ':';
  text_ += json;
}

void JsonWriter::field(std::string_view key, std::string_view text) { raw(key, in_quotes(text)); }

void JsonWriter::real(std::string_view key, double value) { raw(key, Json(value).dump()); }

std::string JsonWriter::indented_text() const {
  constexpr int indent = 2;
  return Json::parse(text_).dump(indent);
}

}  // namespace cortado
