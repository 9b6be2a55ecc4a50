#pragma once

#include "vm/oops/klass.hpp"

namespace cortado {

// One entry of the BootstrapMethods attribute. All its parts are two bytes wide, and all but the
// count are indexes into the constant pool:
//
//   [ method handle | argument count | argument | argument ... ]
class BootstrapSpecifier {
 public:
  // The one that a Dynamic or InvokeDynamic entry refers to.
  BootstrapSpecifier(const Klass& klass, int pool_index)
      : entry_(klass.attribute("BootstrapMethods")->data() + 2) {
    for (int skip = klass.pool.first_link(pool_index); skip > 0; skip--) {
      entry_ = argument_address(argument_count());
    }
  }

  int method() const { return read_u2(entry_); }
  int argument_count() const { return read_u2(entry_ + 2); }
  int argument(int number) const { return read_u2(argument_address(number)); }

 private:
  const uint8_t* argument_address(size_t number) const { return entry_ + 4 + 2 * number; }

  const uint8_t* entry_;
};

}  // namespace cortado
