// Handouts, for a browser.
#pragma once

#include <string>

#include "services/lab/classroom/problem.hpp"

namespace cortado::lab {

// Any HTML in the Markdown stays text. The pictures, by their paths, go into the result itself.
std::string markdown_to_html(const std::string& markdown, const Files& pictures = {});

}  // namespace cortado::lab
