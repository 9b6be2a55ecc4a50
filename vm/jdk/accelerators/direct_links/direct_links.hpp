// A short way to link the invokedynamic sites that javac writes.
//
// The first `"n = " + n` of a program is slow on HotSpot. Its bootstrap method loads a hundred
// classes, builds a tree of method handles, and runs a bytecode generator for each node, all in the
// interpreter. A lambda and a record's toString are no cheaper. For a classroom program, that is
// most of the time it takes.
//
// Yet what these bootstrap methods must answer is specified, and is a few bytecodes. So the VM
// recognizes them by name, and writes a small hidden class whose static method is the adapter:
//
//   "n = " + n          concatenation.cpp   measure the parts, allocate once, fill from the end
//   x -> x + k          lambda.cpp          a class with a field for k, and a method that forwards
//   record Point(..)    record_methods.cpp  toString, hashCode and equals over the fields
//
// The invariant: a site is linked here only if it is well formed, and then it behaves and allocates
// as the library's version does. At the first doubt the answer is "not here", and the bootstrap
// method runs after all (vm/jdk/invoke/method_handles.hpp). So the library words every complaint.
//
// -XX:-UseDirectLinks turns this off. So does a seed, since a seeded run is there to show what a
// JVM does. HotSpot has no such path; it keeps some of the generated classes in its CDS archive.
#pragma once

#include <optional>

#include "vm/jdk/invoke/method_handles.hpp"

namespace cortado {

// The caller is in the VM. It may collect, and throws the LinkageErrors of resolution.
std::optional<LinkedCall> link_directly(Klass* caller, int pool_index);

}  // namespace cortado
