// The name of the JSON type, for headers. A file that looks inside one includes
// <nlohmann/json.hpp>.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace cortado::lab {

using Json = nlohmann::json;

// Throws what nlohmann-json throws, or Error.
Json from_text(const std::string& text);
// On one line. Bytes that are not UTF-8, which a program may well print, become U+FFFD.
std::string to_text(const Json& value);

}  // namespace cortado::lab
