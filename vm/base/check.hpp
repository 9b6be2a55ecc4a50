// Checks on the VM's own invariants. They stay on in every build.
//
// A failed check is a bug in cortado. A fault in the Java program is a Java exception instead
// (vm/runtime/exceptions.hpp).
#pragma once

#include <string_view>

namespace cortado {

// Prints the message and aborts, which brings on the crash report.
[[noreturn]] void fatal(std::string_view message, const char* file = __builtin_FILE(),
                        int line = __builtin_LINE());

inline void check(bool condition, const char* message, const char* file = __builtin_FILE(),
                  int line = __builtin_LINE()) {
  if (!condition) [[unlikely]] {
    fatal(message, file, line);
  }
}

}  // namespace cortado
