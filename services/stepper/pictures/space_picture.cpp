#include "services/stepper/pictures/space_picture.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "gc/collector.hpp"
#include "gc/heap/java_heap.hpp"

namespace cortado::stepper {
namespace {

// A range that begins and ends with a hole. If it has several, objects lie between them.
struct Stretch {
  const std::byte* begin;
  const std::byte* end;
  size_t free = 0;
};

// A space may have millions of holes, and a picture that left some out would show them as used. So
// the space is cut into equal parts, and the holes that begin in the same part are drawn as one.
void write_holes(JsonWriter& json, const SpaceReport& space) {
  constexpr size_t parts = 200;
  std::map<size_t, Stretch> by_part;
  size_t count = 0;
  size_t largest = 0;
  heap_collector().for_each_hole([&](std::span<std::byte> hole) {
    const std::byte* begin = hole.data();
    if (!space.contains(begin)) return;
    count++;
    largest = std::max(largest, hole.size());
    const size_t part = (begin - space.bottom) * parts / (space.top - space.bottom);
    Stretch& stretch = by_part.try_emplace(part, Stretch{begin, begin}).first->second;
    stretch = {std::min(stretch.begin, begin), std::max(stretch.end, begin + hole.size()),
               stretch.free + hole.size()};
  });
  json.field("hole_count", count);
  json.field("largest_hole", largest);
  json.array("holes", [&] {
    for (const auto& entry : by_part) {
      const Stretch& stretch = entry.second;
      json.object("", [&] {
        json.field("start", offset_in_heap(stretch.begin));
        json.field("size", stretch.end - stretch.begin);
        json.field("free", stretch.free);
      });
    }
  });
}

void write_space(JsonWriter& json, const SpaceReport& space) {
  constexpr std::string_view roles[] = {"allocation", "survivor", "reserve", "boot"};
  json.field("name", space.name);
  json.field("role", roles[static_cast<size_t>(space.role)]);
  json.field("start", offset_in_heap(space.start));
  json.field("capacity", space.capacity);
  json.field("used", space.used);
  json.field("bottom", offset_in_heap(space.bottom));
  json.field("top", offset_in_heap(space.top));
  write_holes(json, space);
}

}  // namespace

size_t offset_in_heap(const std::byte* address) {
  return address - vm().heap->address_range().data();
}

std::string_view space_name(const Object* object) {
  for (const SpaceReport& space : heap_spaces()) {
    if (space.contains(object)) return space.name;
  }
  return "";
}

void write_spaces(JsonWriter& json) {
  json.field("collector", heap_collector_type().name);
  json.field("collects", heap_collector_type().collects);
  json.array("spaces", [&] {
    for (const SpaceReport& space : heap_spaces()) {
      json.object("", [&] { write_space(json, space); });
    }
  });
}

}  // namespace cortado::stepper
