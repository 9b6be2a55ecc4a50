// The thread dump that Ctrl-\ prints, in HotSpot's layout.
#pragma once

#include <string>

namespace cortado {

// Every thread with its frames and locks, then any deadlocks. The caller is in the VM.
// `with_synchronizers` adds the java.util.concurrent locks held, which takes a search of the heap.
std::string thread_dump(bool with_synchronizers = false);

// Tools send the same signal to ask to attach. So `claim` runs first, in the VM, and the dump is
// printed only if it returns false.
void offer_quit_signal_to(bool (*claim)());

}  // namespace cortado
