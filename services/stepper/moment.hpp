// Something at which the run could stop.
#pragma once

#include <string>
#include <string_view>

namespace cortado::stepper {

struct Moment {
  std::string_view kind;  // as in docs/reference/stepper-protocol.md
  std::string explanation;
  bool is_routine = false;  // housekeeping, or about the JDK's own code
};

}  // namespace cortado::stepper
