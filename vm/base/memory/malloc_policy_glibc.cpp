#include <malloc.h>

#include <algorithm>

#include "vm/base/host.hpp"
#include "vm/base/memory/malloc_policy.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/base/units.hpp"

namespace cortado::malloc_policy {

void start(bool is_address_space_short) {
  // The default is 8 for each processor, and what is free in one is of no use to the others.
  mallopt(M_ARENA_MAX, is_address_space_short ? 1 : std::max(machine::processor_count(), 2));
  // Unless they are set, both rise with the largest block that was ever freed.
  mallopt(M_MMAP_THRESHOLD, megabyte);
  mallopt(M_TRIM_THRESHOLD, 2 * megabyte);
}

void trim_now_and_then() {
  constexpr int64_t interval = 2 * nanos_per_second;
  static int64_t due = interval;
  // The interval is meant in real time, of which a virtual clock says nothing.
  if (host_traits().has_virtual_time || clock::uptime() < due) return;
  malloc_trim(0);
  due = clock::uptime() + interval;
}

}  // namespace cortado::malloc_policy
