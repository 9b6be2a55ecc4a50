#include <algorithm>
#include <functional>
#include <vector>

#include "services/common/text.hpp"
#include "services/nmt/report/report_text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/units.hpp"

namespace cortado::nmt {
namespace {

struct Part {
  std::string_view name;
  size_t size;
};

std::string largest_of(std::vector<Part> parts, std::string_view sign) {
  constexpr size_t most = 3;
  std::ranges::stable_sort(parts, std::greater(), &Part::size);
  std::vector<std::string> texts;
  for (const Part& part : parts) {
    if (part.size < kilobyte || texts.size() == most) break;
    texts.push_back(format("{} {}{}", part.name, sign, size_text(part.size)));
  }
  return texts.empty() ? "nothing" : join_text(texts, ", ");
}

}  // namespace

std::string overview_text(const MemoryReport& report) {
  std::vector<Part> sizes;
  std::vector<Part> growth;
  for (size_t i = 0; i < category_count; i++) {
    const Usage& usage = report.totals.categories[i];
    const size_t now = usage.committed();
    sizes.push_back({category_names[i], report.footprint ? report.footprint->categories[i] : now});
    growth.push_back({category_names[i], now - std::min(now, usage.committed_at_main)});
  }

  std::string text = "\nNative memory at a glance\n";
  const auto add_line = [&](std::string_view label, const std::string& figures) {
    text += format("  {:<30} {}\n", label, figures);
  };
  if (report.footprint) {
    // A leak in a library is in no category, and must not be missed for that.
    sizes.push_back({"malloc by libraries", report.footprint->malloc.libraries});
    sizes.push_back({"mapped files", report.footprint->in_files()});
    add_line("The process (resident):", size_text(report.footprint->rss));
  }
  add_line(report.footprint ? "Largest parts (resident):" : "Largest parts (committed):",
           largest_of(sizes, ""));
  if (report.totals.has_main_started) {
    add_line("Grown since main (committed):", largest_of(growth, "+"));
  }
  return text;
}

}  // namespace cortado::nmt
