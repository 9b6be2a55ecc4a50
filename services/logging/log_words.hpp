// The small words of an -Xlog option: lists, and what to say of a wrong one.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cortado {

// A separator between double quotes does not count. Empty text gives one empty part.
std::vector<std::string_view> split_outside_quotes(std::string_view text, char separator);

// Throws a StartupError that suggests the nearest of `known`. `kind` is "tag", "level" and so on.
[[noreturn]] void reject_word(std::string_view kind, std::string_view word,
                              std::span<const std::string_view> known);

}  // namespace cortado
