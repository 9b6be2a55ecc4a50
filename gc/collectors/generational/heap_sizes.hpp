// Turns the sizing flags, any of which may be left out, into the bounds of the two generations.
#pragma once

#include <cstddef>

#include "vm/base/flags.hpp"

namespace cortado {

struct SizeRange {
  size_t initial = 0;  // also the smallest
  size_t max = 0;
};

// How a young generation of some size divides into eden and two survivor spaces.
struct YoungSplit {
  size_t eden;
  size_t survivor;
};

struct HeapSizes {
  // Spaces are sized in steps this small so that a whole heap can fit on a slide.
  static constexpr size_t granule = 64;

  // Throws StartupError if the flags disagree.
  static HeapSizes from_flags(const Flags& flags, size_t max_heap);
  void write_to(Flags& flags) const;

  YoungSplit split(size_t young_size) const;

  SizeRange young;
  SizeRange old;
  size_t survivor_ratio = 0;
};

}  // namespace cortado
