#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>

#include "vm/base/machine.hpp"
#include "vm/base/seeded.hpp"
#include "vm/base/units.hpp"

namespace cortado::machine {

// What a seeded run sees, so that pools and the heap have one size everywhere.
constexpr int seeded_processors = 4;
constexpr size_t seeded_memory = 4 * gigabyte;

namespace {

size_t installed_memory() { return sysconf(_SC_PHYS_PAGES) * page_size; }

}  // namespace

int processor_count() {
  if (is_seeded_run()) return seeded_processors;
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return CPU_COUNT(&allowed);
}

size_t physical_memory() {
  if (is_seeded_run()) return seeded_memory;
  const size_t installed = installed_memory();
  // The file says "max", which is no number, when the container has no limit.
  size_t limit = 0;
  std::ifstream("/sys/fs/cgroup/memory.max") >> limit;
  return limit == 0 ? installed : std::min(installed, limit);
}

bool is_limited_by_container() {
  if (is_seeded_run()) return false;
  return physical_memory() < installed_memory() ||
         processor_count() < sysconf(_SC_NPROCESSORS_ONLN);
}

size_t free_address_space() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return SIZE_MAX;
  size_t mapped_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages;
  return limit.rlim_cur - std::min<size_t>(mapped_pages * page_size, limit.rlim_cur);
}

}  // namespace cortado::machine
