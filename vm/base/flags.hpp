// The -XX flags. Each is declared once, in tables/*_flags.def, under HotSpot's name for it:
//
//   FLAG(type, name, default, minimum, maximum, help)
//
// The table gives the member below, the parser, --help and -XX:+PrintFlagsFinal. Flags are set
// before the program runs and only read afterwards.
#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include "vm/base/units.hpp"

namespace cortado {

struct Flags {
  using Bool = bool;
  using Int = int64_t;
  using Size = size_t;  // bytes; the command line takes a k, m or g suffix
  using Text = std::string;

  static constexpr int64_t unlimited = std::numeric_limits<int64_t>::max();

  // NOLINTBEGIN(readability-identifier-naming)
#define FLAG(type, name, initial, minimum, maximum, help) type name{initial};
#include "vm/base/tables/flags.def"
#undef FLAG
  // NOLINTEND(readability-identifier-naming)
};

}  // namespace cortado
