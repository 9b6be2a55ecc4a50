// Text formatting with {} placeholders. Only format.cpp pays for fmt's heavy headers.
#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <string>
#include <string_view>

namespace cortado {

using fmt::format;

// Writes and flushes, so that the VM's lines and the program's own keep their order.
void write_text(std::FILE* stream, std::string_view text);

template <typename... Arguments>
void print(std::FILE* stream, fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  write_text(stream, fmt::vformat(pattern, fmt::make_format_args(arguments...)));
}

}  // namespace cortado
