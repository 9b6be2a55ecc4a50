// -Xlog: the event stream as lines of text, chosen with HotSpot's syntax.
//
//   -Xlog:gc*=debug,safepoint:file=gc.log:uptime,tags:filecount=3
//         '---selections----' '-output--' 'decorators' '-options-'
//
// Options apply from left to right, and add up. Before the first, warnings go to stdout.
#pragma once

#include <span>
#include <string>

namespace cortado {

// Starts logging for the rest of the process. Each option is a whole "-Xlog..." argument; call it
// even if there is none. Returns false if it only printed the help. Throws StartupError.
bool configure_logging(std::span<const std::string> xlog_options);

}  // namespace cortado
