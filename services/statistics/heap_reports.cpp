#include "services/statistics/heap_reports.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "gc/heap/java_heap.hpp"
#include "vm/base/events.hpp"
#include "vm/base/format.hpp"
#include "vm/base/units.hpp"
#include "vm/classfile/loading/unloading.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/oops/metaspace.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// Addresses are offsets in the heap, as everywhere.
std::string bounds(const std::byte* start, const std::byte* middle, const std::byte* end) {
  const std::byte* heap = vm().heap->address_range().data();
  return format("[{:#018x}, {:#018x}, {:#018x})", start - heap, middle - heap, end - heap);
}

std::string total_line(std::string_view name, size_t capacity, size_t used) {
  return format(" {:<20} total {}K, used {}K", name, capacity / kilobyte, used / kilobyte);
}

std::string generation_line(std::string_view name, const SpaceReport& space) {
  return format(
      "{} {}\n", total_line(name, space.capacity, space.used),
      bounds(space.start, space.start + space.capacity, space.start + space.max_capacity));
}

std::string space_line(std::string_view name, const SpaceReport& space) {
  return format("  {:<4} space {}K, {:>3}% used {}\n", name, space.capacity / kilobyte,
                100 * space.used / std::max<size_t>(space.capacity, 1),
                bounds(space.start, space.top, space.start + space.capacity));
}

// The spaces are eden, two for survivors and the old generation. The empty one does not count.
std::string generations_text(std::span<const SpaceReport> spaces) {
  const SpaceReport& eden = spaces[0];
  const SpaceReport& from = spaces[1];
  const SpaceReport& last = from.start > spaces[2].start ? from : spaces[2];
  return format(
             "{} {}\n",
             total_line("def new generation", eden.capacity + from.capacity, eden.used + from.used),
             bounds(eden.start, last.start + last.capacity, last.start + last.max_capacity)) +
         space_line("eden", eden) + space_line("from", from) + space_line("to", spaces[2]) +
         generation_line("tenured generation", spaces[3]) + space_line(" the", spaces[3]);
}

std::string spaces_text() {
  std::vector<SpaceReport> spaces = heap_spaces();
  spaces.pop_back();  // the boot space is in none of the log's figures
  std::string text;
  if (heap_has_generations() && spaces.size() == 4) {
    text = generations_text(spaces);
  } else {
    for (const SpaceReport& space : spaces) {
      text += generation_line(space.pool, space) + space_line(space.name, space);
    }
  }
  const size_t used = vm().metaspace->used();
  const std::string figures =
      format("used {}K, committed {}K, reserved {}K", used / kilobyte,
             std::max(used, vm().metaspace->committed()) / kilobyte, metaspace_limit() / kilobyte);
  return format("{0} Metaspace       {1}\n  class space    {1}", text, figures);
}

}  // namespace

void report_heap_at_exit() {
  if (!is_enabled(EventId::HeapAtExit)) return;
  // This thread is in the VM, so no collection can move a space meanwhile.
  at_vm_exit([] { CORTADO_POST(HeapAtExit, .spaces = spaces_text()); });
}

}  // namespace cortado
