// The number of a release of cortado, such as 0.2.0.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cortado::lab {

struct Version {
  std::array<int64_t, 3> numbers;

  std::string text() const;
  auto operator<=>(const Version&) const = default;  // NOLINT(modernize-use-nullptr)
};

// What names no release comes from this one.
inline constexpr Version first_release{{0, 1, 0}};
Version this_release();

std::optional<Version> parse_version(std::string_view text);
// Throws Error if `text` is no release's number.
Version require_version(std::string_view text);

}  // namespace cortado::lab
