#include "services/leakprofiler/report_text.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "vm/base/format.hpp"
#include "vm/base/utf8.hpp"

namespace cortado::leaks {
namespace {

std::string with_commas(int64_t number) {
  if (number < 1000) return std::to_string(number);
  return format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(int64_t count, std::string_view noun) {
  return format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string suspect_text(size_t rank, const Suspect& suspect, const Report& report) {
  return format("\n{}. {} holds about {} ({})\n   allocated at {}\n{}", rank, suspect.holder,
                size_text(suspect.estimated_size), counted(suspect.samples, "sample"), suspect.site,
                as_text(report.findings[suspect.example].path, "   "));
}

uint64_t total_size(std::span<const Suspect> suspects) {
  uint64_t total = 0;
  for (const Suspect& suspect : suspects) total += suspect.estimated_size;
  return total;
}

}  // namespace

std::span<const Suspect> suspects_to_show(const Report& report) {
  constexpr size_t most = 10;
  const uint64_t one_percent = total_size(report.suspects) / 100;
  const size_t large = std::ranges::count_if(report.suspects, [&](const Suspect& suspect) {
    return suspect.estimated_size >= one_percent || &suspect == report.suspects.data();
  });
  return std::span(report.suspects).first(std::min(large, most));
}

std::string label_of(const Link& link) {
  if (link.name.empty()) return format("({})", counted(link.count, "more hop"));
  return link.count == 1 ? link.name : format("{} x {}", link.name, with_commas(link.count));
}

std::string as_text(const Path& path, std::string_view indent) {
  if (!path.root) {
    return format("{}No root leads to this {}: it is garbage.\n", indent, path.target.text());
  }
  std::string text = format("{}root: {}\n", indent, path.root->description);
  if (path.hops.empty()) text += format("{}  -> {}\n", indent, path.target.text());
  const std::vector<Link> links = links_of(path);
  size_t width = 0;
  for (const Link& link : links) width = std::max(width, label_of(link).size());
  for (const Link& link : links) {
    text += format("{}  {:<{}} -> {}\n", indent, label_of(link), width, link.leads_to);
  }
  return to_standard_utf8(text);
}

std::string as_text(const Report& report) {
  const std::span<const Suspect> suspects = report.suspects;
  if (suspects.empty()) {
    return "No sampled object is alive. For a program that allocates little, set a small "
           "-XX:AllocationSampleInterval.\n";
  }
  std::string text =
      format("Alive: {}, standing for about {}.\n", counted(std::ssize(report.findings), "sample"),
             size_text(total_size(suspects)));
  const size_t shown = suspects_to_show(report).size();
  for (size_t i = 0; i < shown; i++) text += suspect_text(i + 1, suspects[i], report);
  if (const auto rest = suspects.subspan(shown); !rest.empty()) {
    text += format("\nNot shown: {}, with about {}.\n", counted(std::ssize(rest), "smaller group"),
                   size_text(total_size(rest)));
  }
  return to_standard_utf8(text);
}

}  // namespace cortado::leaks
