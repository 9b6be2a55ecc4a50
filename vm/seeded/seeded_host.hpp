// The host of a seeded run: the simulated machine that answers the questions of vm/base/host.hpp.
#pragma once

namespace cortado {

namespace detail {
inline bool is_seeded = false;
}

// For the layers above vm/, which count ticks or talk to the Scheduler. It is settled before the Vm
// is made, and never changes afterwards.
inline bool is_seeded_run() { return detail::is_seeded; }

// For Scheduler::start.
void install_seeded_host();

}  // namespace cortado
