#include "services/nmt/report/memory_report.hpp"

namespace cortado::nmt {

MemoryReport MemoryReport::of(const Snapshot& snapshot, Level level) {
  MemoryReport report{
      .level = level, .totals = snapshot.totals(), .footprint = Footprint::measure(snapshot)};
  if (level == Level::Summary) return report;

  snapshot.blocks().for_each([&](const Block& block) {
    const Site::Kind kind = block.is_arena_chunk ? Site::Kind::Arena : Site::Kind::Malloc;
    SiteUsage& usage = report.sites[{block.site, block.tag, kind}];
    usage.reserved += block.size;
    usage.committed += block.size;
    usage.blocks++;
  });
  report.segments = snapshot.address_map().segments();
  for (const Segment& segment : report.segments) {
    const SegmentState& state = segment.state;
    SiteUsage& usage = report.sites[{state.reserved_at, state.tag, Site::Kind::Mmap}];
    usage.reserved += segment.size();
    if (state.is_committed) usage.committed += segment.size();
  }
  return report;
}

}  // namespace cortado::nmt
