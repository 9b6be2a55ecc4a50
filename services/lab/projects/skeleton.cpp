#include "services/lab/projects/skeleton.hpp"

#include <optional>
#include <set>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {

std::string cut_holes(const std::string& source, const Holes& holes) {
  constexpr std::string_view begin = "// BEGIN PROJECT ";
  constexpr std::string_view end = "// END PROJECT";
  std::string skeleton;
  std::optional<std::string> region;
  std::set<std::string> found;
  int number = 0;
  for (const std::string& line : split_lines(source)) {
    number++;
    const std::string text = trimmed(line);
    if (text.starts_with(begin) && !region) {
      region = *found.insert(trimmed(text.substr(begin.size()))).first;
      if (!holes.contains(*region)) continue;
      for (const std::string& stub : holes.at(*region)) {
        skeleton += format("{}{}\n", line.substr(0, line.find('/')), stub);
      }
    } else if (text == end && region) {
      region.reset();
    } else if (text.starts_with(begin) || text == end) {
      throw Error(
          format("The mark on line {} of the source is out of turn. Regions do not nest.", number));
    } else if (!region || !holes.contains(*region)) {
      skeleton += line + "\n";
    }
  }
  if (region) throw Error(format("The region {} has no line '{}'.", *region, end));
  for (const auto& hole : holes) {
    if (!found.contains(hole.first)) {
      throw Error(format("The source has no line '{}{}'.", begin, hole.first));
    }
  }
  return skeleton;
}

}  // namespace cortado::lab
