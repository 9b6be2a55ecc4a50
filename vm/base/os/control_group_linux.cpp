// Nothing here uses `new`: what a seeded run allocates must not depend on the machine's groups.
#include <algorithm>
#include <cinttypes>
#include <climits>
#include <cstdio>
#include <string_view>

#include "vm/base/os/control_group.hpp"

namespace cortado {
namespace {

// A folder under /sys/fs/cgroup. Version 2 has one tree of groups, and version 1 has one for each
// controller, such as "memory".
struct Group {
  std::string_view controllers;  // with commas; empty in version 2
  std::string_view path;         // empty for the root

  // 0 if the file or the number is missing. "No limit" is written as "max", or as -1.
  int64_t number(const char* name, int position = 0) const {
    char file_name[PATH_MAX];
    std::snprintf(file_name, sizeof file_name, "/sys/fs/cgroup%s%.*s%.*s/%s",
                  controllers.empty() ? "" : "/", static_cast<int>(controllers.size()),
                  controllers.data(), static_cast<int>(path.size()), path.data(), name);
    FILE* file = std::fopen(file_name, "re");
    if (file == nullptr) return 0;
    int64_t numbers[2] = {};
    const int count = std::fscanf(file, "%" SCNd64 " %" SCNd64, &numbers[0], &numbers[1]);
    std::fclose(file);
    return position < count ? numbers[position] : 0;
  }

  bool has_controller(std::string_view name) const {
    for (std::string_view rest = controllers; !rest.empty();) {
      const std::string_view first = rest.substr(0, rest.find(','));
      if (first == name) return true;
      rest.remove_prefix(std::min(first.size() + 1, rest.size()));
    }
    return false;
  }
};

void tighten(ControlGroupLimits& limits, const Group& group) {
  const auto limit_memory = [&](int64_t bytes) {
    if (bytes > 0) limits.memory = std::min(limits.memory, bytes);
  };
  // The group may use `quota` microseconds of CPU time in each `period`.
  const auto limit_time = [&](int64_t quota, int64_t period) {
    if (quota > 0 && period > 0)
      limits.processors = std::min(limits.processors, (quota - 1) / period + 1);
  };
  if (group.controllers.empty()) {
    limit_memory(group.number("memory.max"));
    limit_time(group.number("cpu.max"), group.number("cpu.max", 1));
  }
  if (group.has_controller("memory")) limit_memory(group.number("memory.limit_in_bytes"));
  if (group.has_controller("cpu"))
    limit_time(group.number("cpu.cfs_quota_us"), group.number("cpu.cfs_period_us"));
}

// A line of /proc/self/cgroup is NUMBER:CONTROLLERS:PATH. A container may see only its own part of
// the tree, as the root, and not the folders on that path. The walk ends there all the same.
void tighten_along_path(ControlGroupLimits& limits, std::string_view line) {
  line = line.substr(0, line.find('\n'));
  line.remove_prefix(line.find(':') + 1);
  const size_t colon = line.find(":/");
  if (colon == std::string_view::npos) return;
  Group group{.controllers = line.substr(0, colon), .path = line.substr(colon + 1)};
  if (group.path == "/") group.path.remove_suffix(1);
  for (tighten(limits, group); !group.path.empty(); tighten(limits, group))
    group.path = group.path.substr(0, group.path.rfind('/'));
}

ControlGroupLimits read_limits() {
  ControlGroupLimits limits;
  FILE* memberships = std::fopen("/proc/self/cgroup", "re");
  if (memberships == nullptr) return limits;
  for (char line[PATH_MAX]; std::fgets(line, sizeof line, memberships) != nullptr;)
    tighten_along_path(limits, line);
  std::fclose(memberships);
  return limits;
}

}  // namespace

const ControlGroupLimits& control_group_limits() {
  static const ControlGroupLimits limits = read_limits();
  return limits;
}

}  // namespace cortado
