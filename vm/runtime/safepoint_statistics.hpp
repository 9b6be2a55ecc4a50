// What the safepoints so far have cost. The counters are in tables/safepoint_statistics.def.
#pragma once

#include <string>
#include <vector>

#include "vm/base/events.hpp"

namespace cortado {

struct SafepointStatistics {
#define STATISTIC(type, name, help) event::type name = 0;
#include "vm/base/tables/safepoint_statistics.def"
#undef STATISTIC
};

struct OperationStatistics {
  std::string name;
  SafepointStatistics statistics;
};

struct SafepointReport {
  SafepointStatistics total;
  std::vector<OperationStatistics> operations;  // in the order of their first use
};

// Any thread may ask, in any state.
SafepointReport safepoint_statistics();

}  // namespace cortado
