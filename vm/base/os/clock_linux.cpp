#include <sys/resource.h>

#include <ctime>

#include "vm/base/host.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

int64_t read(clockid_t id) {
  timespec time{};
  clock_gettime(id, &time);
  return time.tv_sec * nanos_per_second + time.tv_nsec;
}

const int64_t process_start = clock::real_now();

}  // namespace

int64_t clock::real_now() { return read(CLOCK_MONOTONIC); }
int64_t clock::now() { return host().now(); }
int64_t clock::uptime() { return host().uptime(); }
int64_t clock::wall_time() { return host().wall_time(); }
uint64_t clock::entropy() { return host().entropy(); }

int64_t clock::deadline_in(int64_t nanos) {
  int64_t deadline = 0;
  return __builtin_add_overflow(now(), nanos, &deadline) ? forever : deadline;
}

clock::ProcessTime clock::process_time() {
  if (host_traits().has_virtual_time) return {.user = uptime()};
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto nanos = [](timeval time) {
    return time.tv_sec * nanos_per_second + time.tv_usec * 1000;
  };
  return {nanos(usage.ru_utime), nanos(usage.ru_stime)};
}

int64_t Host::now() { return clock::real_now(); }
int64_t Host::uptime() { return clock::real_now() - process_start; }
int64_t Host::wall_time() { return read(CLOCK_REALTIME); }
int64_t Host::nano_time_for_java() { return clock::real_now(); }

uint64_t Host::entropy() {
  constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  return static_cast<uint64_t>(wall_time()) * golden_ratio;
}

}  // namespace cortado
