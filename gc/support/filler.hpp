// Filler: dead objects that plug the gaps in a space.
//
// A space is walked by stepping from each object over its size to the next. A hole, or the unused
// end of a TLAB, would break that walk, so it is dressed up as an array that nothing refers to.
// Filler has Klasses of its own, so a walk can leave it out; on HotSpot 17 it passes for an int[].
#pragma once

#include <cstddef>

#include "vm/oops/object.hpp"

namespace cortado {

// The most that `fill` writes, at the start of the gap. It leaves the last 4 of these bytes
// alone, and all that follows them, so a free list may keep its links there.
inline constexpr size_t filler_header_size = array_size(object_alignment, 0);

// `size` is a multiple of 8, and may be 0.
void fill(std::byte* start, size_t size);
bool is_filler(const Object* object);

// Once for each Vm, before the two above.
void make_filler_classes();

}  // namespace cortado
