#include "services/lab/classroom/version.hpp"

#include "services/common/text.hpp"
#include "services/lab/classroom/spelling.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {

std::string Version::text() const { return format("{}.{}.{}", numbers[0], numbers[1], numbers[2]); }

Version this_release() { return require_version(CORTADO_VERSION); }

std::optional<Version> parse_version(std::string_view text) {
  const std::vector<std::string> parts = split_text(text, '.');
  Version version{};
  if (parts.size() != version.numbers.size()) return std::nullopt;
  for (size_t i = 0; i < parts.size(); i++) {
    version.numbers[i] = parse_number(parts[i]).value_or(-1);
    if (version.numbers[i] < 0) return std::nullopt;
  }
  return version;
}

Version require_version(std::string_view text) {
  if (const std::optional<Version> version = parse_version(text)) return *version;
  throw Error(format("{} is not a release. Write three numbers, such as {}.", quotation(text),
                     first_release.text()));
}

}  // namespace cortado::lab
