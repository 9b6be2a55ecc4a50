#include "services/statistics/reports.hpp"

#include "vm/base/startup_error.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

void install_exit_reports() {
  const Flags& flags = vm().flags;
  if (flags.PrintTLABStatistics || flags.PrintSafepointStatistics || flags.PrintNMTStatistics ||
      !flags.StatisticsFile.empty() || flags.NativeMemoryTracking != "off") {
    throw StartupError{"Statistics and native memory tracking are not implemented yet."};
  }
}

}  // namespace cortado
