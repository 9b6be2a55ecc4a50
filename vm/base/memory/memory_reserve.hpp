// Memory held back for the VM's own work.
//
// Under `ulimit -v`, a program can take every last byte for direct buffers or threads. It should
// then get an OutOfMemoryError, let go of something, and carry on. But the collector, the compiler
// and a thread that is ending need a little memory too, and cannot give up halfway. So:
//
//   the program asks   refill() first; if that fails, the program is refused
//   the VM asks        if malloc fails, release() and try again
//
// A process without such a limit holds no reserve. HotSpot has none, and exits when its own
// allocations fail; cortado does that only once the reserve is spent as well.
#pragma once

namespace cortado::memory_reserve {

// Before the second thread starts. It also limits the number of malloc's arenas.
void start();

// Any thread may call these. Returns whether the reserve is now whole, or is not needed.
bool refill();
void release();

}  // namespace cortado::memory_reserve
