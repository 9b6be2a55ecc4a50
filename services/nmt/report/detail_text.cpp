#include <algorithm>
#include <cstdlib>
#include <span>

#include "services/crash/native_symbols.hpp"
#include "services/nmt/report/report_text.hpp"
#include "vm/base/format.hpp"
#include "vm/seeded/seeded_host.hpp"

namespace cortado::nmt {
namespace {

// Linux puts libraries at random near the top, so a seeded run shows what is there as starting at
// 0.
uintptr_t origin_for(uintptr_t address) {
  constexpr uintptr_t random_area = uintptr_t{0x70} << 40;
  return is_seeded_run() && address >= random_area ? address : 0;
}

struct SiteRow {
  Site site;
  SiteUsage now;
  SiteUsage before;

  size_t change() const {
    const auto distance = [](size_t a, size_t b) { return std::max(a, b) - std::min(a, b); };
    return std::max(distance(now.committed, before.committed),
                    distance(now.reserved, before.reserved));
  }
};

// The largest changes first. Compared with an empty report, those are the largest sites.
std::vector<SiteRow> rows_by_change(const MemoryReport& now, const MemoryReport& before) {
  std::map<Site, SiteRow> by_site;
  for (const auto& [site, usage] : now.sites) by_site[site] = {site, usage};
  for (const auto& [site, usage] : before.sites) {
    by_site.try_emplace(site, SiteRow{site}).first->second.before = usage;
  }
  std::vector<SiteRow> rows;
  rows.reserve(by_site.size());
  for (const auto& entry : by_site) rows.push_back(entry.second);
  std::ranges::stable_sort(rows, std::greater(), &SiteRow::change);
  return rows;
}

class DetailWriter {
 public:
  DetailWriter(Scale scale, const CallSites& sites) : scale_(scale), sites_(sites) {}

  void write_map(std::span<const Segment> segments) {
    text_ += "\nVirtual memory map:\n";
    while (!segments.empty()) {
      const SegmentState& first = segments.front().state;
      size_t count = 1;
      while (count < segments.size() && segments[count].start == segments[count - 1].end &&
             segments[count].state.reservation == first.reservation &&
             segments[count].state.tag == first.tag) {
        count++;
      }
      write_region(segments.first(count));
      segments = segments.subspan(count);
    }
  }

  void write_sites(const MemoryReport& report, const MemoryReport* baseline) {
    text_ += baseline == nullptr ? "\nDetails:\n\n" : "\n";
    for (SiteRow& row : rows_by_change(report, baseline == nullptr ? MemoryReport() : *baseline)) {
      if (scale_.units(row.change()) == 0) break;
      if (baseline == nullptr) row.before = row.now;
      write_stack(row.site.id, "");
      text_ += format("{:29}({})\n\n", "", figures(row));
    }
  }

  std::string take_text() { return std::move(text_); }

 private:
  void write_range(uintptr_t start, uintptr_t end, std::string_view state) {
    const uintptr_t origin = origin_for(start);
    text_ += format("[{:#018x} - {:#018x}] {} {}", start - origin, end - origin, state,
                    scale_.amount(end - start));
  }

  // The parts are adjacent, and of one reservation and category.
  void write_region(std::span<const Segment> parts) {
    const SegmentState& state = parts.front().state;
    const bool is_all_committed = parts.size() == 1 && state.is_committed;
    text_ += "\n";
    write_range(parts.front().start, parts.back().end,
                is_all_committed ? "reserved and committed" : "reserved");
    text_ += format(" for {} from\n",
                    state.tag == MemoryTag::Thread ? "Thread Stack" : name_of(state.tag));
    write_stack(state.reserved_at, "    ");
    for (const Segment& part : parts) {
      if (is_all_committed || !part.state.is_committed) continue;
      text_ += "\n\t";
      write_range(part.start, part.end, "committed");
      text_ += " from\n";
      write_stack(part.state.committed_at, "            ");
    }
  }

  std::string figures(const SiteRow& row) const {
    const std::string_view type = name_of(row.site.tag);
    if (row.site.kind == Site::Kind::Mmap) {
      return format("mmap: reserved={}, committed={} Type={}",
                    scale_.compare(row.now.reserved, row.before.reserved),
                    scale_.compare(row.now.committed, row.before.committed), type);
    }
    const std::string change = " " + scale_.change(row.now.committed, row.before.committed);
    return format("{}={} type={}{} #{}", row.site.kind == Site::Kind::Arena ? "arena" : "malloc",
                  scale_.amount(row.now.committed), type, row.change() == 0 ? "" : change,
                  compare_counts(row.now.blocks, row.before.blocks));
  }

  void write_stack(SiteId site, std::string_view indent) {
    if (site == unknown_site) {
      text_ += format("{}[no call site: the tracker itself, or before flags were read]\n", indent);
      return;
    }
    for (const void* address : sites_.stack_of(site)) {
      if (address == nullptr) break;
      std::string& name = names_[address];
      if (name.empty()) name = symbols_.describe_call(address);
      const auto number = reinterpret_cast<uintptr_t>(address);
      text_ += format("{}[{:#018x}] {}\n", indent, number - origin_for(number), name);
    }
  }

  Scale scale_;
  const CallSites& sites_;
  NativeSymbols symbols_;
  std::map<const void*, std::string> names_;
  std::string text_;
};

}  // namespace

std::string detail_text(const MemoryReport& report, const MemoryReport* baseline, Scale scale,
                        const CallSites& sites) {
  DetailWriter writer(scale, sites);
  if (baseline == nullptr) writer.write_map(report.segments);
  writer.write_sites(report, baseline);
  return writer.take_text();
}

}  // namespace cortado::nmt
