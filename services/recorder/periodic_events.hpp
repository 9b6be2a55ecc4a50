// Running totals, which no subsystem posts of its own accord.
#pragma once

namespace cortado::jfr {

// The caller is in the VM. It may stop for a safepoint.
void post_periodic_events();

}  // namespace cortado::jfr
