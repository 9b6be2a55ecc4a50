// What the VM says when it crashes: which thread, where in Java and in C++, and what led up to it.
//
// The report is written from a signal handler, by a process whose data may be corrupt. So it is a
// list of sections, each of which may fail alone:
//
//   a section faults or hangs    it is abandoned, with a note, and the next one starts
//   malloc is broken or locked   the reporting thread allocates from memory set aside for it
//   the stack overflowed         the handler has a stack of its own (vm/base/os/signal_stack.hpp)
//   another thread crashes too   it sleeps until the first report ends the process
//
// HotSpot writes its report to hs_err_pid*.log. This one is short, and goes to stderr.
#pragma once

#include <string_view>

namespace cortado {

// Handles SIGSEGV, SIGBUS, SIGILL, SIGFPE and SIGABRT, and starts keeping the recent events.
void install_crash_handler();

// `explain` runs before the report, and may end the process with one of its own.
struct Crash;
void explain_crashes_first(void (*explain)(const Crash&));

// Adds a section to the end of the report. `title` is a literal. `write` calls write_crash_line,
// may use `new` and format, and should take no lock.
void add_crash_section(std::string_view title, void (*write)());
void write_crash_line(std::string_view line);

}  // namespace cortado
