// malloc keeps what is freed, in case it is wanted again. A VM lives long, and now and then needs
// megabytes for a moment, to write a report or to unload classes. Left alone, its footprint would
// climb to the sum of those peaks and stay there.
#pragma once

namespace cortado::malloc_policy {

// Before the second thread starts. Each arena takes 64 MB of address space.
void start(bool is_address_space_short);

// Hands the pages of free blocks back to the OS, unless it did so a moment ago. For the VM thread,
// while the world runs.
void trim_now_and_then();

}  // namespace cortado::malloc_policy
