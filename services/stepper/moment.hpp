// Something at which the run could stop.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cortado::stepper {

struct Moment {
  std::string_view kind;  // as in docs/reference/stepper-protocol.md
  std::string explanation;
  bool is_routine = false;  // housekeeping, or about the JDK's own code

  // What it is about, for the breakpoints that ask.
  std::optional<int64_t> compile_id;
  std::string class_name;
  bool starts_collection = false;

  std::string deoptimization;  // as JSON

  bool is_phase() const {
    return kind == "request" || kind == "arrival" || kind == "cleanup" || kind == "operation" ||
           kind == "release" || kind == "concurrent";
  }
  // What `break` calls it.
  std::string_view breakpoint_kind() const {
    if (starts_collection) return "gc";
    return kind == "request" ? "safepoint" : kind;
  }
};

}  // namespace cortado::stepper
