// The thread dump that Ctrl-\ prints, in HotSpot's layout.
#pragma once

#include <string>

namespace cortado {

// Every thread with its frames and locks, then any deadlocks. The caller is in the VM.
std::string thread_dump();

}  // namespace cortado
