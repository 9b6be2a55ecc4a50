// The figures that jstat shows, under the names by which it looks for HotSpot's.
//
// jstat never attaches. It maps the VM's file (perf_data.hpp) and reads it whenever it likes, so
// the VM cannot know whether anybody is looking. The subsystems therefore do nothing for it.
// Instead, twenty times a second, a thread that is otherwise idle copies their own figures to the
// file.
#pragma once

#include "services/attach/perf_data.hpp"

namespace cortado::attach {

// The caller is in the VM. Each call adds the same entries, of the same sizes.
void add_counters(PerfData& data);

}  // namespace cortado::attach
