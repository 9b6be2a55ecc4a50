// The user's terminal: a prompt with editing, history and completion, and colour.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cortado::lab {

// Gets the line so far, and gives the words that could be its last.
using Completer = std::function<std::vector<std::string>(std::string_view)>;

// Nothing at the end of input. Ctrl-C gives up the line and asks again.
std::optional<std::string> read_edited_line(const char* prompt, const Completer& complete);

// Whether standard output is a terminal, and the user has not set NO_COLOR.
bool wants_colour();
// Colours a reply's text. Colour only repeats what the words say.
std::string coloured(std::string_view text);

}  // namespace cortado::lab
