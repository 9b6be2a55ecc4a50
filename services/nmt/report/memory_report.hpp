// The state of native memory at one moment, as a value: what is printed, and what a baseline is.
#pragma once

#include <compare>
#include <map>
#include <optional>
#include <vector>

#include "services/nmt/report/footprint.hpp"
#include "services/nmt/snapshot.hpp"

namespace cortado::nmt {

enum class Level : uint8_t { Summary, Detail };

struct Site {
  enum class Kind : uint8_t { Malloc, Arena, Mmap };

  SiteId id;
  MemoryTag tag;
  Kind kind;

  auto operator<=>(const Site&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct SiteUsage : SpaceUsage {
  size_t blocks = 0;
};

struct MemoryReport {
  Level level = Level::Summary;
  Totals totals;
  std::optional<Footprint> footprint;  // missing if tracking ended before it could be measured
  size_t classes = 0;
  size_t threads = 0;

  // Only at the level Detail.
  std::map<Site, SiteUsage> sites;
  std::vector<Segment> segments;

  static MemoryReport of(const Snapshot& snapshot, Level level);
};

}  // namespace cortado::nmt
