// The VM's only sources of time and of randomness, so that a run can be made repeatable here.
#pragma once

#include <cstdint>
#include <limits>

namespace cortado::clock {

// A deadline that never comes.
inline constexpr int64_t forever = std::numeric_limits<int64_t>::max();

// Nanoseconds on a clock that never jumps. Deadlines are on this clock.
int64_t now();
// The same clock, but the machine's own even in a seeded run. For waiting on the world outside.
int64_t real_now();
// Nanoseconds since the process started.
int64_t uptime();
// Nanoseconds since 1970.
int64_t wall_time();
// The deadline that lies `nanos` from now, or `forever` if that would overflow.
int64_t deadline_in(int64_t nanos);
// The processor time of all threads so far. In a seeded run, all time counts as user time.
struct ProcessTime {
  int64_t user = 0;
  int64_t system = 0;
};
ProcessTime process_time();
// 64 bits to seed a generator with. Not for cryptography.
uint64_t entropy();

}  // namespace cortado::clock
