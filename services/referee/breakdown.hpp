// The report on a collector that crashes or never returns: the lines of its own source that were
// running, and the object that it was at.
#pragma once

#include <string>

namespace cortado::referee {

// From now on a crash in the collector gets this report in place of the VM's, and so does a call
// that uses -XX:CheckCollectorTimeout without progress. `examine` reports the cause if it finds
// one. Otherwise it describes the object that the collector was at, or gives "".
void watch_for_breakdowns(std::string (*examine)());

}  // namespace cortado::referee
