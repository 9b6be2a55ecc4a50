#include "gc/heap/heap_reservation.hpp"

#include <algorithm>
#include <string>

#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

constexpr size_t default_initial_size = 16 * megabyte;
constexpr size_t smallest_default_max = 8 * megabyte;

// References reach the first 32 GB, and the heap shares those with the boot space and with all that
// lies below 2 GB.
constexpr size_t largest_heap = 30 * gigabyte - 256 * megabyte;

void bring_within_reach(Flags& flags) {
  flags.MaxHeapSize = std::min(flags.MaxHeapSize, largest_heap);
  flags.InitialHeapSize = std::min(flags.InitialHeapSize, largest_heap);
}

size_t share_of_memory(const Flags& flags) {
  const size_t memory = flags.MaxRAM != 0 ? flags.MaxRAM : machine::physical_memory();
  const double share = static_cast<double>(memory) * std::stod(flags.MaxRAMPercentage) / 100;
  return std::clamp(static_cast<size_t>(share), smallest_default_max, largest_heap);
}

// Under `ulimit -v` as much again must remain, besides what the class library and the code cache
// map.
size_t default_max_size(size_t free_address_space) {
  constexpr size_t other_mappings = 384 * megabyte;
  size_t size = share_of_memory(vm().flags);
  while (size >= 2 * smallest_default_max && 2 * size + other_mappings > free_address_space) {
    size /= 2;
  }
  return size;
}

size_t max_size(const Flags& flags, size_t default_max) {
  if (flags.MaxHeapSize == 0) {
    return std::max(
        {align_up(default_max, space_alignment), flags.InitialHeapSize, 2 * flags.NewSize});
  }
  if (flags.MaxHeapSize < 4 * kilobyte) {
    throw StartupError{"Too small maximum heap. Give -Xmx at least 4k."};
  }
  if (flags.InitialHeapSize > flags.MaxHeapSize) {
    throw StartupError{
        "Initial heap size set to a larger value than the maximum heap size. "
        "Lower -Xms or raise -Xmx."};
  }
  return flags.MaxHeapSize;
}

ReservedHeap reserve(const CollectorType& type, size_t max) {
  Flags& flags = vm().flags;
  const size_t initial =
      flags.InitialHeapSize != 0 ? flags.InitialHeapSize : std::min(default_initial_size, max);
  ReservedHeap heap{std::make_unique<HeapMemory>(type.address_space_for(max), initial, max)};
  heap.collector = type.make(*heap.memory);
  // The collector may have written more exact figures itself.
  if (flags.MaxHeapSize == 0) flags.MaxHeapSize = max;
  if (flags.InitialHeapSize == 0) flags.InitialHeapSize = initial;
  return heap;
}

}  // namespace

// A maximum that the user did not ask for is halved until there is address space for it.
ReservedHeap reserve_heap(const CollectorType& type) {
  bring_within_reach(vm().flags);
  const size_t room = machine::free_address_space();
  for (size_t default_max = default_max_size(room);; default_max /= 2) {
    const size_t max = max_size(vm().flags, default_max);
    try {
      return reserve(type, max);
    } catch (const NoAddressSpace&) {
      if (vm().flags.MaxHeapSize == 0 && default_max >= smallest_default_max) continue;
      constexpr size_t least_room_to_run = 192 * megabyte;
      const bool can_smaller_heap_help = room > least_room_to_run;
      throw StartupError{format("Could not reserve enough space for a {} KB object heap. {}{}",
                                max / kilobyte, machine::explain_address_space(),
                                can_smaller_heap_help ? " Or lower -Xmx, -Xms and -Xmn." : "")};
    }
  }
}

}  // namespace cortado
