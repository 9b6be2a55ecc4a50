// Leak reports and chains, as text for people.
#pragma once

#include <string>

#include "services/leakprofiler/leak_profiler.hpp"

namespace cortado::leaks {

inline constexpr std::string_view no_room_to_search =
    "There is not enough native memory to search the heap. Lower -Xmx, or raise `ulimit -v`.";

// The first ten, or fewer if the others are too small to matter.
std::span<const Suspect> suspects_to_show(const Report& report);

std::string as_text(const Report& report);
// The root, and then one hop a line.
std::string as_text(const Path& path, std::string_view indent = "");

// "Node.next x 9,999,800"
std::string label_of(const Link& link);

}  // namespace cortado::leaks
