// What a seeded run says instead of hanging, once no thread can ever run again.
#pragma once

namespace cortado {

inline constexpr int stuck_exit_status = 2;

// Prints each of the program's waits on stderr, and any cycle among them. The caller is in the VM.
[[noreturn]] void report_stuck_and_halt();

}  // namespace cortado
