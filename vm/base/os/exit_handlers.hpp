// What native libraries have left to be done when the process ends.
#pragma once

#include <cxxabi.h>

namespace cortado {

// Runs their atexit handlers and destructors. Unlike `exit` it spares the caller's thread-local
// variables, so a handler can still use JNI. The VM has no handlers of its own: see main.cpp.
inline void run_exit_handlers() { abi::__cxa_finalize(nullptr); }

}  // namespace cortado
