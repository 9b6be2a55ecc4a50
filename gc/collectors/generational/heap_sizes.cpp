#include "gc/collectors/generational/heap_sizes.hpp"

#include <algorithm>

#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

constexpr size_t min_generation_size = kilobyte;
// Gives an eden of 4 MB, which stays in the processor's cache.
constexpr size_t default_young_size = 5 * megabyte;
constexpr size_t default_old_size = 11 * megabyte;

void require(bool condition, const std::string& message) {
  if (!condition) throw StartupError{message};
}

size_t in_granules(size_t size) { return align_down(size, HeapSizes::granule); }

size_t young_share(const Flags& flags, size_t heap_size) {
  return std::max(heap_size / (flags.NewRatio + 1), min_generation_size);
}

void check_young_flags(const Flags& flags, size_t max_heap) {
  for (const size_t size : {flags.NewSize, flags.MaxNewSize}) {
    require(size == 0 || size >= min_generation_size,
            "Too small young generation. Give -Xmn and -XX:MaxNewSize at least 1k.");
    require(size + min_generation_size <= max_heap,
            format("A young generation of {} KB leaves no room for the old one in a heap of {} KB. "
                   "Lower -Xmn and -XX:MaxNewSize, or raise -Xmx.",
                   size / kilobyte, max_heap / kilobyte));
  }
  require(flags.MaxNewSize == 0 || flags.NewSize <= flags.MaxNewSize,
          "NewSize (-Xmn) is larger than MaxNewSize. Lower the one or raise the other.");
}

SizeRange young_range(const Flags& flags, size_t max_heap) {
  check_young_flags(flags, max_heap);
  if (flags.NewSize != 0) {
    return {in_granules(flags.NewSize), in_granules(std::max(flags.NewSize, flags.MaxNewSize))};
  }
  const size_t max = flags.MaxNewSize != 0 ? flags.MaxNewSize : young_share(flags, max_heap);
  const size_t initial =
      flags.InitialHeapSize != 0 ? young_share(flags, flags.InitialHeapSize) : default_young_size;
  const bool is_fixed = flags.InitialHeapSize == max_heap;
  return {in_granules(is_fixed ? max : std::min(initial, max)), in_granules(max)};
}

SizeRange old_range(const Flags& flags, size_t max_heap, SizeRange young) {
  const size_t max = in_granules(max_heap - young.max);
  const size_t rest = std::max(flags.InitialHeapSize, young.initial + min_generation_size);
  const size_t initial = flags.InitialHeapSize != 0 ? rest - young.initial : default_old_size;
  return {std::min(in_granules(initial), max), max};
}

}  // namespace

HeapSizes HeapSizes::from_flags(const Flags& flags, size_t max_heap) {
  const SizeRange young = young_range(flags, max_heap);
  return {young, old_range(flags, max_heap, young), static_cast<size_t>(flags.SurvivorRatio)};
}

void HeapSizes::write_to(Flags& flags) const {
  flags.MaxHeapSize = young.max + old.max;
  flags.InitialHeapSize = young.initial + old.initial;
  flags.NewSize = young.initial;
  flags.MaxNewSize = young.max;
}

YoungSplit HeapSizes::split(size_t young_size) const {
  const size_t survivor = std::max(in_granules(young_size / (survivor_ratio + 2)), granule);
  return {young_size - 2 * survivor, survivor};
}

}  // namespace cortado
