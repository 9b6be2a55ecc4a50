// What an int is known to lie between, from the way in which it is computed:
//
//   v1 = Load byte a[i]        -128 to 127
//   v2 = And v1, 255              0 to 255
//   v3 = Add v2, v2               0 to 510
#pragma once

#include "codecache/compiler/ir/ir.hpp"

namespace cortado::ir {

struct ValueRange {
  int64_t low = INT32_MIN;
  int64_t high = INT32_MAX;

  bool fits_signed(int bits) const {
    return low >= -(int64_t{1} << (bits - 1)) && high < int64_t{1} << (bits - 1);
  }
  bool fits_unsigned(int bits) const { return low >= 0 && high < int64_t{1} << bits; }
};

// Looks at most `depth` nodes back.
ValueRange range_of(Node* value, int depth = 7);

}  // namespace cortado::ir
