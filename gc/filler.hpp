// Filler: dead objects that plug the gaps in a space.
//
// A space is walked by stepping from each object over its size to the next. The unused end of a
// TLAB would break that walk, so it is dressed up as an array that nothing refers to. Filler has
// Klasses of its own here, so a walk can leave it out; on HotSpot 17 it passes for an int[].
#pragma once

#include <cstddef>

#include "vm/oops/object.hpp"

namespace cortado {

class Filler {
 public:
  // The most that `fill` writes.
  static constexpr size_t header_size = array_size(object_alignment, 0);

  Filler();

  void fill(std::byte* start, size_t size) const;
  bool is_filler(const Object* object) const {
    return object->klass() == one_word_ || object->klass() == array_;
  }

 private:
  Klass* one_word_;  // for a gap too small for an array's header
  Klass* array_;
};

}  // namespace cortado
