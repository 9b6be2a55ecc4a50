// The file that makes a VM show up in jps: /tmp/hsperfdata_USER/PID.
//
//   [ prologue | entry, name, value | entry, name, value | ... zeros, up to a whole page ]
//
// HotSpot maps this file and keeps hundreds of live counters in it, which jstat reads. Ours holds
// only texts that never change, so it is written once and takes none of the process's memory.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace cortado::attach {

struct PerfText {
  std::string_view name;
  std::string_view value;
};

std::string encode_perf_data(std::span<const PerfText> texts);

}  // namespace cortado::attach
