// Surviving an access to a mapped file that has become shorter than its mapping.
//
// Java code reads a MappedByteBuffer with a plain load. If the page is no longer in the file, the
// kernel sends SIGBUS, at an instruction where no exception can be thrown. So the access is allowed
// to finish, on a page of zeros, and the thread gets an InternalError at its next poll:
//
//   load --> SIGBUS: a stand-in replaces the page --> the load again --> poll: the page goes back,
//                                                                              and the thread
//                                                                              throws
//
// The value read meanwhile means nothing, also to another thread that touches the same page.
// HotSpot too throws late, but it decodes the instruction and skips it.
#pragma once

namespace cortado {

// For the handler of SIGBUS. Returns false if the fault cannot be survived.
bool survive_mapping_fault(void* address);

// At a poll. Throws InternalError if this thread has had such a fault.
void throw_if_mapping_faulted();

}  // namespace cortado
