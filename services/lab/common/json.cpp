#include "services/lab/common/json_access.hpp"

namespace cortado::lab {

Json from_text(const std::string& text) { return Json::parse(text); }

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
