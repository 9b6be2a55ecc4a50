// The GC.* commands. command_table.cpp says what each does.
#pragma once

#include <string>

#include "services/common/command_arguments.hpp"
#include "services/heapdump/heap_dump.hpp"

namespace cortado::attach {

std::string class_histogram(const Arguments& arguments);
std::string heap_dump(const Arguments& arguments);
std::string heap_info(const Arguments& arguments);
std::string print_leaks(const Arguments& arguments);
std::string run_collection(const Arguments& arguments);

// For jmap too. Throws CommandError.
std::string dump_heap(const hprof::DumpRequest& request);

}  // namespace cortado::attach
