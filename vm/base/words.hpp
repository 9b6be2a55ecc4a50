// Helpers for text that the VM itself needs. The services have more, in services/common/text.hpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cortado {

// Keeps empty pieces, so joining gives the text back.
std::vector<std::string> split_text(std::string_view text, char separator);

// "a Point", "an Account", "a User", "an LRUCache".
std::string with_article(std::string_view name);

}  // namespace cortado
