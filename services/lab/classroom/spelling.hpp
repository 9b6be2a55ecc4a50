// Text as people type it: with stray spaces, and whatever a word processor has put in.
#pragma once

#include <string>
#include <string_view>

namespace cortado::lab {

// Turns the no-break spaces, curved quotes and minus signs of a word processor into a keyboard's.
std::string with_plain_punctuation(std::string_view text);
std::string with_unix_line_ends(std::string_view text);
// For a message: in quotes, and cut short if it is long.
std::string quotation(std::string_view text);
// Throws Error, with the remedy, if `text` was saved as UTF-16 or is no text at all.
void require_plain_text(std::string_view text, std::string_view file_name);
// The same, and also if it was saved in an older encoding such as Windows-1252.
void require_utf8(std::string_view text, std::string_view file_name);
// With U+FFFD for each byte that is not part of a character.
std::string as_utf8(std::string_view text);

}  // namespace cortado::lab
