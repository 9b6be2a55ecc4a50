// A MemoryReport as text. The layout is HotSpot's, which scripts parse, with more lines added:
// what is resident, peaks, growth since main, and a closing account of the process's RSS.
#pragma once

#include <string>
#include <string_view>

#include "services/nmt/call_sites.hpp"
#include "services/nmt/report/memory_report.hpp"

namespace cortado::nmt {

struct Scale {
  size_t bytes = 1;
  std::string_view name;  // "KB"

  // Rounded to the nearest unit.
  int64_t units(size_t size) const { return static_cast<int64_t>((size + bytes / 2) / bytes); }
  // "12KB"
  std::string amount(size_t size) const;
  // "+12KB", or "-3KB".
  std::string change(size_t now, size_t before) const;
  // "12KB +4KB", or only the first part if nothing has changed.
  std::string compare(size_t now, size_t before) const;
};

// "12 +4", or "12".
std::string compare_counts(size_t now, size_t before);

// With a baseline, each figure is followed by its change since then.
std::string summary_text(const MemoryReport& report, const MemoryReport* baseline, Scale scale);

// A few lines to read first: the largest categories, and those that grew since main.
std::string overview_text(const MemoryReport& report);

// The map of virtual memory and every call site or, with a baseline, the sites that have changed.
std::string detail_text(const MemoryReport& report, const MemoryReport* baseline, Scale scale,
                        const CallSites& sites);

}  // namespace cortado::nmt
