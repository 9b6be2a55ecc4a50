#include "services/nmt/report/footprint.hpp"

#include <algorithm>
#include <numeric>

namespace cortado::nmt {
namespace {

ByCategory<size_t> measure_categories(const ResidentPages& pages, const Snapshot& snapshot) {
  ByCategory<size_t> resident{};
  for (const Segment& segment : snapshot.address_map().segments()) {
    if (!segment.state.is_committed) continue;
    resident.of(segment.state.tag) += pages.bytes_in({segment.start, segment.end});
  }
  snapshot.blocks().for_each([&](const Block& block) {
    resident.of(block.tag) += pages.bytes_in({block.address, block.address + block.size});
  });
  return resident;
}

std::map<std::string, size_t> measure_files(const ResidentPages& pages, const Snapshot& snapshot) {
  const std::vector<AddressRange> variables = static_data();
  std::map<std::string, size_t> resident;
  for (const Mapping& mapping : pages.mappings()) {
    const bool is_tracked = snapshot.address_map().find(mapping.start) != nullptr;
    const bool is_the_kernels = mapping.name.starts_with("[vvar");
    if (mapping.name.empty() || mapping.name == "[heap]" || is_tracked || is_the_kernels) continue;
    size_t bytes = pages.bytes_in(mapping);
    const auto following = std::ranges::find(variables, mapping.end, &AddressRange::start);
    if (following != variables.end()) bytes += pages.bytes_in(*following);
    if (bytes > 0) resident[mapping.name] += bytes;
  }
  return resident;
}

}  // namespace

Footprint Footprint::measure(const Snapshot& snapshot) {
  const ResidentPages pages;
  // The walk comes first, before the other two leave their blocks in malloc's heaps.
  const MallocResidency in_malloc = walk_malloc(pages, snapshot);
  return {.rss = pages.rss(),
          .categories = measure_categories(pages, snapshot),
          .files = measure_files(pages, snapshot),
          .malloc = in_malloc};
}

size_t Footprint::in_categories() const {
  return std::accumulate(categories.begin(), categories.end(), size_t{0});
}

size_t Footprint::in_files() const {
  size_t sum = 0;
  for (const auto& file : files) sum += file.second;
  return sum;
}

int64_t Footprint::unexplained() const {
  const size_t in_malloc = malloc.libraries + malloc.unused + malloc.overhead;
  return static_cast<int64_t>(rss - in_categories() - in_files() - in_malloc);
}

}  // namespace cortado::nmt
