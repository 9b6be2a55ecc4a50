#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"

namespace cortado::lab {

namespace {

// Copying or writing a value recurses, so a stranger's text could otherwise overflow our stack.
void require_shallow(const std::string& text) {
  constexpr int deepest = 200;
  int depth = 0;
  bool is_in_string = false;
  for (size_t i = 0; i < text.size(); i++) {
    const char letter = text[i];
    if (letter == '\\') i++;
    if (letter == '"') is_in_string = !is_in_string;
    if (is_in_string) continue;
    if (letter == ']' || letter == '}') depth--;
    if ((letter == '[' || letter == '{') && ++depth > deepest) {
      throw Error("The JSON is nested more than 200 deep.");
    }
  }
}

}  // namespace

Json from_text(const std::string& text) {
  require_shallow(text);
  return Json::parse(text);
}

std::string to_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string text_at(const Json& object, const char* key) {
  const auto member = object.find(key);
  if (member == object.end() || member->is_null()) return "";
  return member->is_string() ? member->get<std::string>() : to_text(*member);
}

int64_t number_at(const Json& object, const char* key) {
  const auto member = object.find(key);
  return member != object.end() && member->is_number() ? member->get<int64_t>() : 0;
}

bool is_set(const Json& object, const char* key) {
  const auto member = object.find(key);
  return member != object.end() && member->is_boolean() && member->get<bool>();
}

}  // namespace cortado::lab
