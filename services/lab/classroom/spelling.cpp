#include "services/lab/classroom/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <locale>
#include <utility>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

// How many of the first bytes are whole characters.
size_t utf8_length(std::string_view text) {
  using Decoder = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  const auto* start = reinterpret_cast<const char8_t*>(text.data());
  std::mbstate_t state{};
  return std::use_facet<Decoder>(std::locale::classic())
      .length(state, start, start + text.size(), text.size());
}

}  // namespace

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
  return format("'{}{}'", as_utf8(text.substr(0, longest)), text.size() > longest ? "..." : "");
}

void require_plain_text(std::string_view text, std::string_view file_name) {
  if (text.find('\0') == std::string_view::npos) return;
  const bool is_utf16 = text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
  throw Error(format("{} {}. Save it again, as UTF-8.", file_name,
                     is_utf16 ? "was saved as UTF-16, or \"Unicode\"" : "is not plain text"));
}

void require_utf8(std::string_view text, std::string_view file_name) {
  require_plain_text(text, file_name);
  const size_t length = utf8_length(text);
  if (length == text.size()) return;
  throw Error(format(
      "{}, line {}: this is not UTF-8, but perhaps Windows-1252. Save it again, as UTF-8. In "
      "Excel, that is \"CSV UTF-8\".",
      file_name, std::ranges::count(with_unix_line_ends(text.substr(0, length)), '\n') + 1));
}

std::string as_utf8(std::string_view text) {
  std::string result;
  for (size_t length = 0; (length = utf8_length(text)) < text.size();
       text.remove_prefix(length + 1)) {
    result.append(text.substr(0, length)).append("\ufffd");
  }
  return result.append(text);
}

}  // namespace cortado::lab
