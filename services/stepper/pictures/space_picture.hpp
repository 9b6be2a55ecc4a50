// The heap's spaces, as whichever collector is in use describes them, with their holes.
#pragma once

#include <cstddef>
#include <string_view>

#include "services/logging/json_writer.hpp"

namespace cortado {
struct Object;
}

namespace cortado::stepper {

// From the start of the heap.
size_t offset_in_heap(const std::byte* address);
// The collector's name for the space that holds it, or "boot".
std::string_view space_name(const Object* object);
// Members of the stop's "heap": the collector, and its spaces.
void write_spaces(JsonWriter& json);

}  // namespace cortado::stepper
