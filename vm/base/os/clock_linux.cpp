#include <ctime>

#include "vm/base/os/clock.hpp"
#include "vm/base/units.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::clock {
namespace {

int64_t read(clockid_t id) {
  timespec time{};
  clock_gettime(id, &time);
  return time.tv_sec * nanos_per_second + time.tv_nsec;
}

const int64_t process_start = real_now();

// A seeded run begins at noon UTC on 1 January 2025.
constexpr int64_t seeded_start_date = 1'735'732'800 * nanos_per_second;

}  // namespace

int64_t real_now() { return read(CLOCK_MONOTONIC); }
int64_t now() { return is_seeded_run() ? Scheduler::get().time() : real_now(); }
int64_t uptime() { return is_seeded_run() ? now() : now() - process_start; }
int64_t wall_time() { return is_seeded_run() ? seeded_start_date + now() : read(CLOCK_REALTIME); }

int64_t deadline_in(int64_t nanos) {
  int64_t deadline = 0;
  return __builtin_add_overflow(now(), nanos, &deadline) ? forever : deadline;
}

uint64_t entropy() {
  if (Scheduler::caller() != nullptr) return Scheduler::get().entropy();
  constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  return static_cast<uint64_t>(wall_time()) * golden_ratio;
}

}  // namespace cortado::clock
