// The limits of the control groups ("cgroups") that this process is in. Containers, systemd units
// and batch jobs are made of those. Groups nest, and the tightest limit on the way up counts.
#pragma once

#include <cstdint>

namespace cortado {

// INT64_MAX where there is no limit.
struct ControlGroupLimits {
  int64_t memory = INT64_MAX;
  int64_t processors = INT64_MAX;  // the quota of CPU time, rounded up to whole processors
};

// They are read once, at the first call.
const ControlGroupLimits& control_group_limits();

}  // namespace cortado
