// Heap dumps: every object, with the roots and the threads' stacks, in a file for other tools.
//
//   jcmd GC.heap_dump, jmap -dump           --+
//   HotSpotDiagnosticMXBean.dumpHeap        --+--> one safepoint --> hprof_writer.hpp
//   -XX:+HeapDumpOnOutOfMemoryError         --+
//
// It makes no object, so it works when the heap is full, and it sees the heap only through
// Heap::for_each_object, so it works with any collector.
#pragma once

#include <string>

#include "services/heapdump/dump_file.hpp"

namespace cortado::hprof {

struct DumpRequest {
  std::string path;
  bool collects_first = false;  // so that only live objects are left
  bool may_replace = false;
};

// The caller is in the VM. Returns the line that tells of success. Throws DumpError.
std::string dump_heap(const DumpRequest& request);

// After leaks::join_vm: obeys -XX:+HeapDumpOnOutOfMemoryError and -XX:+ExitOnOutOfMemoryError.
void join_vm();

}  // namespace cortado::hprof
