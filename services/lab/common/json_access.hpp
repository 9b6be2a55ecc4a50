// For the files that look inside a stop.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

#include "services/lab/common/json.hpp"

namespace cortado::lab {

// A member as text: empty if it is missing or null, and a number in decimal.
std::string text_at(const Json& object, const char* key);
// 0 and false if it is missing or null.
int64_t number_at(const Json& object, const char* key);
bool is_set(const Json& object, const char* key);

}  // namespace cortado::lab
