// Small helpers for words and files, which the launcher, the other services and cortado-lab share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vm/base/words.hpp"

namespace cortado {

std::string join_text(std::span<const std::string> pieces, std::string_view separator);
// At blanks.
std::vector<std::string> split_words(std::string_view line);
// Without their line ends, of either kind, and without a byte order mark.
std::vector<std::string> split_lines(std::string_view text);
// In decimal, or in hexadecimal after 0x.
std::optional<int64_t> parse_number(std::string_view word);
std::string trimmed(std::string_view text);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
// Only the letters of ASCII change.
std::string lower_case(std::string_view text);

// For people: "512 bytes", "12 KB", "7.8 MB".
std::string size_text(uint64_t size);

// The candidate that `word` is most likely a misspelling of; empty if none is close.
std::string nearest_word(std::string_view word, std::span<const std::string> candidates);

// Also reads pipes. Gives nothing, and leaves errno set, if the file cannot be read or is larger
// than `max_input_file_size`.
inline constexpr size_t max_input_file_size = size_t{64} << 20;
std::optional<std::string> read_whole_file(const std::string& path);

bool write_whole_file(const std::string& path, std::string_view content);
bool is_file(const std::filesystem::path& path);
// Empty if the folder cannot be listed.
std::vector<std::filesystem::path> sorted_files_in(const std::filesystem::path& folder);
// What errno says.
std::string last_os_error();

// Editors on Windows begin UTF-8 files with a mark that is no part of the text.
std::string_view without_byte_order_mark(std::string_view text);

// The word as one would type it to a shell, for commands that a message suggests.
std::string shell_word(std::string_view word);

// Empty if the variable is not set.
std::string environment_variable(const char* name);

}  // namespace cortado
