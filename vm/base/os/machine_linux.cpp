#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>

#include "vm/base/format.hpp"
#include "vm/base/host.hpp"
#include "vm/base/os/control_group.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

size_t installed_memory() { return sysconf(_SC_PHYS_PAGES) * page_size; }

size_t address_space_limit() {
  static const size_t bytes = [] {
    rlimit limit{};
    const bool is_limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return is_limited ? limit.rlim_cur : SIZE_MAX;
  }();
  return bytes;
}

}  // namespace

int machine::processor_count() { return host().processor_count(); }
size_t machine::physical_memory() { return host().physical_memory(); }
bool machine::is_limited_by_container() { return host().is_limited_by_container(); }

int Host::processor_count() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return static_cast<int>(
      std::min<int64_t>(CPU_COUNT(&allowed), control_group_limits().processors));
}

size_t Host::physical_memory() {
  return std::min<size_t>(installed_memory(), control_group_limits().memory);
}

bool Host::is_limited_by_container() {
  return physical_memory() < installed_memory() ||
         processor_count() < sysconf(_SC_NPROCESSORS_ONLN);
}

size_t machine::free_address_space() {
  const size_t limit = address_space_limit();
  if (limit == SIZE_MAX) return SIZE_MAX;
  size_t mapped_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages;
  return limit - std::min(mapped_pages * page_size, limit);
}

size_t machine::affordable_reservation(size_t wanted) {
  constexpr size_t ample_limit = 4 * gigabyte;
  return align_up(wanted * std::min(address_space_limit(), ample_limit) / ample_limit, megabyte);
}

std::string machine::explain_address_space() {
  if (address_space_limit() == SIZE_MAX) return "The system has no room for it.";
  return format("`ulimit -v {}` leaves only {} MB of address space. Raise that limit.",
                address_space_limit() / kilobyte, free_address_space() / megabyte);
}

void machine::allow_most_open_files() {
  const rlimit most{open_file_limit(), open_file_limit()};
  setrlimit(RLIMIT_NOFILE, &most);
}

size_t machine::open_file_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_max;
}

}  // namespace cortado
