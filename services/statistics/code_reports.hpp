// Reports on compiled code, for the flags that print at exit and for jcmd. They begin with the
// lines that HotSpot 17 prints, where it has any. The caller is a JavaThread in the VM.
#pragma once

#include <string>

namespace cortado {

// -XX:+PrintMethodFlushingStatistics
std::string sweeper_report();
// -XX:+PrintCodeCache and Compiler.codecache
std::string code_cache_report();
// Compiler.codelist
std::string code_list_report();
// Compiler.queue
std::string compile_queue_report();

}  // namespace cortado
