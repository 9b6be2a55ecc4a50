// The heap in HPROF, the format that VisualVM and Eclipse's Memory Analyzer read.
//
//   names, classes, frames, stacks     what the entries below refer to
//   classes                            their superclass, loader, statics and list of fields
//   roots                              each with its kind, and its thread and frame if it has them
//   objects                            the values of their fields, in the order of that list
//
// An object's id is its NarrowRef, so a reference is copied as it is, and no table of objects is
// needed. HotSpot writes ids of 8 bytes. With 4, readers take references to have 4 bytes and
// headers 8, and so the sizes that they work out are the true ones.
//
// A class's id is that of its mirror. What else a class keeps alive appears as statics with names
// in angle brackets: the mirror's own fields, and the constants of a class that can be unloaded.
#pragma once

#include "services/heapdump/dump_file.hpp"

namespace cortado::hprof {

// At a safepoint. The memory that it needs grows with the classes and the roots, but not with the
// objects. Throws DumpError and std::bad_alloc.
void write_heap(DumpFile& file);

}  // namespace cortado::hprof
