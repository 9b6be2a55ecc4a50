#include "services/lab/classroom/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {

std::string with_plain_punctuation(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> plain_forms[] = {
      {"\u00a0", " "},  {"\u202f", " "},  {"\u2018", "'"}, {"\u2019", "'"},
      {"\u201c", "\""}, {"\u201d", "\""}, {"\u2013", "-"}, {"\u2212", "-"},
  };
  std::string result(text);
  for (const auto& [fancy, plain] : plain_forms) result = replaced(result, fancy, plain);
  return result;
}

std::string with_unix_line_ends(std::string_view text) {
  return replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
}

std::string quotation(std::string_view text) {
  constexpr size_t longest = 40;
  return format("'{}{}'", text.substr(0, longest), text.size() > longest ? "..." : "");
}

void require_plain_text(std::string_view text, std::string_view file_name) {
  if (text.find('\0') == std::string_view::npos) return;
  throw Error(format("{} is not plain text. Save it again, as UTF-8.", file_name));
}

}  // namespace cortado::lab
