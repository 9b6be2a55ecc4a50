// -XX:+PrintCompilation, in the columns of a HotSpot without tiers:
//
//       ms   id marks       method @ loop (size of its bytecode)
//       98    8             java.lang.String::hashCode (60 bytes)
//      170   50 %           Main::sum @ 7 (33 bytes)   made not entrant
//
// % is code for a running loop, s a synchronized method, ! one with exception handlers, and b a
// compilation that the program waited for.
#pragma once

namespace cortado {

void start_compilation_log();

}  // namespace cortado
