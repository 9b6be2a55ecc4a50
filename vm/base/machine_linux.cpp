#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "vm/base/machine.hpp"
#include "vm/base/units.hpp"

namespace cortado::machine {

int processor_count() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return CPU_COUNT(&allowed);
}

size_t physical_memory() {
  const size_t installed = sysconf(_SC_PHYS_PAGES) * page_size;
  // The file says "max", which is no number, when the container has no limit.
  size_t limit = 0;
  std::ifstream("/sys/fs/cgroup/memory.max") >> limit;
  return limit == 0 ? installed : std::min(installed, limit);
}

}  // namespace cortado::machine
