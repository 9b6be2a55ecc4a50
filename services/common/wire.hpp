// What cortado-lab and its child agree on.
//
// They talk over a socket that the child inherits, so the program keeps its own standard streams.
// The child sends one line of JSON when it stops (docs/reference/stepper-protocol.md), and then
// reads requests. A request is one line, with a tab between its fields:
//
//   VERB  ARGUMENT  BREAKPOINT...        a breakpoint reads "ID KIND" or "ID KIND WHERE"
//
// A question is answered with a line of JSON, and the child stays where it is. Any other request
// runs to the next stop. It carries all the breakpoints, so that repeating the requests repeats the
// session.
#pragma once

#include <csignal>
#include <string_view>

namespace cortado::stepper {

// Holds the socket's number. The child removes it before the program can see it.
inline constexpr const char* descriptor_variable = "CORTADO_STEPPER_FD";
inline constexpr int pause_signal = SIGUSR1;
inline constexpr char field_separator = '\t';
// Sent while running, when a thread begins to wait for standard input and when it is back.
inline constexpr std::string_view wants_input = "wants input";
inline constexpr std::string_view has_input = "has input";

}  // namespace cortado::stepper
