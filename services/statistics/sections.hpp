// The running VM's statistics. The caller is a JavaThread in the VM, or is at a safepoint.
#pragma once

#include <string>
#include <vector>

#include "services/statistics/statistics.hpp"

namespace cortado {

// Every section, as of now. A subsystem that is turned off has none.
std::vector<StatisticsSection> collect_statistics();

// For VM.statistics: what -XX:StatisticsFile would hold if the program ended now.
std::string statistics_json();

}  // namespace cortado
