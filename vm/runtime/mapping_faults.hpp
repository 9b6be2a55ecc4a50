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
// Any other thread would see the stand-in too, and read zeros or lose a write without being told.
// Hence the invariant: while there is a stand-in, only threads that have faulted run in Java or in
// the VM. The others are held at a poll, as for a safepoint.
//
// HotSpot too throws late, but it decodes the instruction and skips it.
#pragma once

namespace cortado {

// For the handler of SIGBUS. Returns false if the fault cannot be survived.
bool survive_mapping_fault(void* address);

// For a thread that stops running, and so may not come to a poll for long. If it has had such a
// fault, the pages go back and the other threads go on.
void pause_mapping_fault();

// At a poll. Throws InternalError if this thread has had such a fault.
void throw_if_mapping_faulted();

}  // namespace cortado
