// The user's cache folder, ~/.cache/cortado, and what is needed to tell when an entry is stale.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cortado {

// A subfolder of the cache, under XDG_CACHE_HOME or else under ~/.cache. It may not exist yet.
std::optional<std::filesystem::path> user_cache_folder(std::string_view name);

// Makes the folder if need be, and tells whether it is this user's and closed to others. Whoever
// can write to a cache can have the user run any code.
bool make_private_folder(const std::filesystem::path& folder);

// The folder's entries, from the one that was written or touched last. Trimming drops the tail.
std::vector<std::filesystem::path> newest_first(const std::filesystem::path& folder);

// 16 hexadecimal digits.
std::string digest(std::string_view text);

// When the file last changed, or 0 if it is missing. Unlike the modification time, which `cp -p`
// and `touch` set at will, this one cannot be put back.
int64_t change_time(const std::filesystem::path& path);

}  // namespace cortado
